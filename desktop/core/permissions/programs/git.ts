import { resolve } from 'node:path'
import { Arguments } from '../shell/options.ts'
import { isKnown, toSource, UNKNOWN } from '../shell/word.ts'
import { using, type Describe, type Started } from './behaviour.ts'
import { checksOutFile, isOnDisk, isRef } from './git-names.ts'
import { spelledOutPush } from './git-push.ts'
import { describeSubcommand } from './git-subcommands.ts'

const GLOBAL_VALUED = '-C -c --git-dir --work-tree --namespace --config-env --attr-source'
const SAFE_GLOBALS =
  '-C -c -P -p --no-pager --paginate --git-dir --work-tree --no-optional-locks --literal-pathspecs --no-replace-objects --version --help -v -h'

const SAFE_SETTING = new RegExp(
  `^(?:${[
    /(?:color|user|advice|log|status|column|grep|i18n|init|safe)\./.source,
    /core\.(?:quotepath|abbrev|autocrlf)=|diff\.(?:renames|noprefix|algorithm|context)=/.source,
    /commit\.gpgsign=|(?:core\.pager|pager\.\w+)=(?:cat|false)?$|core\.editor=(?:true|:)$/.source,
  ].join('|')})`,
  'i',
)
const COMMAND_SETTING =
  /^(?:core\.(?:pager|editor|sshcommand|fsmonitor|askpass)|pager\.\w+|sequence\.editor|diff\.external|.*\.(?:textconv|command|cmd|clean|smudge|process|driver|program|helper))=!?(.*)/is

/** `--force` by another name. */
const FORCING_SETTING = /^remote\..*\.(?:mirror=|push=\+)/i

export const git: Describe = (call) => {
  const globals = new Arguments(call.args, GLOBAL_VALUED, true)
  const settings = globals.values('-c')
  const [name, ...args] = globals.rest
  const folders = globals.values('-C')
  const cwd = folders.length
    ? folders.reduce((from, to) => (to.startsWith('~') ? to : resolve(from, to)), call.cwd)
    : undefined
  const places = using('name', globals.values('--git-dir --work-tree'))
  if (name === undefined) return { reads: true, cwd }

  const risky = settings.filter((setting) => !SAFE_SETTING.test(setting))
  const starts: Started[] = risky.flatMap((setting) => {
    const script = COMMAND_SETTING.exec(setting)?.[1]
    return script ? [{ script }] : []
  })
  const alias = settings.findLast((setting) =>
    setting.toLowerCase().startsWith(`alias.${name.toLowerCase()}=`),
  )
  if (alias) starts.push(expandAlias(alias, settings, args))

  const implied =
    name === 'push' && settings.some((setting) => FORCING_SETTING.test(setting)) ? ['--force'] : []
  const own = describeSubcommand(name, [...implied, ...args])
  const here = cwd ?? call.cwd
  const parsed = new Arguments(args, own.valued)
  const { words } = parsed
  // `git checkout FILE` is shown to the rules as `git checkout -- FILE`, which they know to discard changes.
  const restored = name === 'checkout' && words.length === 1 && checksOutFile(here, words[0] ?? '')
  const files = (own.files ?? []).filter(
    ({ path, use }) => use !== 'either' || isOnDisk(here, path) || !isRef(here, path),
  )
  const spelled = name === 'push' ? spelledOutPush(args, parsed, here, call.branch) : args
  const usual = !risky.length && globals.only(SAFE_GLOBALS)
  const hidden =
    !isKnown(name) ||
    globals.has('--config-env') ||
    risky.some((setting) => /^include/i.test(setting) || setting.startsWith(UNKNOWN))
  return {
    ...own,
    reads: own.reads && usual,
    plainGit: own.plainGit && usual && !places.length && !own.starts?.length,
    files: [...places, ...files],
    starts: [...starts, ...(own.starts ?? [])],
    runsUnseen: hidden ? 'shell' : undefined,
    cwd,
    args: [name, ...implied, ...args, ...(restored ? ['--', ...words] : [])],
    sameAs: spelled.some((word, at) => word !== args[at]) ? [['git', name, ...spelled]] : [],
    branch: /^(?:checkout|switch)$/.test(name) ? switchedTo(parsed, here) : undefined,
    grant: ['git', ...risky.flatMap((setting) => ['-c', toSource(setting)]), name],
  }
}

function switchedTo(args: Arguments, cwd: string): string | undefined {
  const [created] = args.values('-b -B -c -C --create --force-create --orphan')
  const [only, ...more] = args.operands
  return (
    created ?? (only && !only.afterDashes && !more.length && isRef(cwd, only.word) ? only.word : undefined)
  )
}

function expandAlias(alias: string, settings: string[], args: string[]): Started {
  const value = alias.slice(alias.indexOf('=') + 1)
  const others = settings.filter((setting) => setting !== alias).map((setting) => `-c ${toSource(setting)}`)
  const command = value.startsWith('!') ? [value.slice(1)] : ['git', ...others, value]
  return { script: [...command, ...args.map(toSource)].join(' ') }
}
