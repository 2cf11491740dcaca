// Programs that start another command.
import { Arguments } from '../shell/options.ts'
import { toSource, UNKNOWN } from '../shell/word.ts'
import { byName, PACKAGE_SCRIPT, using, type Describe } from './behaviour.ts'

interface Wrapper {
  valued?: string
  /** How many operands of its own come before the command. */
  skip?: number
  /** It adds nothing to what the command does, unless it gets one of `outputs`. */
  neutral?: boolean
  outputs?: string
  /** It is not neutral, but only there to launch the command. */
  launches?: boolean
  /** Options that give the command as shell text, and that name its folder. */
  script?: string
  chdir?: string
  /** It hands its operands to a shell. */
  joins?: boolean
}

const WRAPPERS: Record<string, Wrapper> = {
  'builtin nohup busybox toybox chronic unbuffer caffeinate': { neutral: true },
  exec: { neutral: true, valued: '-a' },
  time: { neutral: true, valued: '-f --format', outputs: '-o --output' },
  nice: { neutral: true, valued: '-n --adjustment' },
  ionice: { neutral: true, valued: '-c -n --class --classdata' },
  stdbuf: { neutral: true, valued: '-i -o -e --input --output --error' },
  'timeout gtimeout': { neutral: true, valued: '-s -k --signal --kill-after', skip: 1 },
  env: { neutral: true, valued: '-u --unset -a --argv0', script: '-S --split-string', chdir: '-C --chdir' },
  eval: { neutral: true, joins: true },
  watch: { neutral: true, valued: '-n --interval', joins: true },
  'setsid cross-env shx corepack xvfb-run': { launches: true },
  'unshare nsenter': {},
  'cross-env-shell': { joins: true },
  'taskset chrt chroot': { skip: 1 },
  flock: { valued: '-w -E --timeout', skip: 1, script: '-c --command' },
  'strace ltrace': { valued: '-e -p -s', outputs: '-o' },
  'sudo doas pkexec run0': {
    valued: '-u -g -h -p -C -T -R -U -r -t --user --group --host --prompt',
    chdir: '-D --chdir',
  },
  'dotenv env-cmd': { valued: '-e -f -v -p --file' },
  ssh: { valued: '-i -p -o -l -F -J -L -R -D', skip: 1, joins: true },
}

function describe({
  skip = 0,
  neutral,
  outputs = '',
  script = '',
  chdir = '',
  joins,
  ...wrapper
}: Wrapper): Describe {
  const valued = [wrapper.valued, outputs, script, chdir].join(' ')
  return ({ program, args: words }) => {
    const args = new Arguments(words, valued, true)
    const after = skip ? new Arguments(args.rest.slice(skip), valued, true) : args
    const rest = after.rest[0] === '-' ? after.rest.slice(1) : after.rest
    const given = args.values(script)[0] ?? after.values(script)[0]
    const text = given === undefined ? joins && rest.join(' ') : [given, ...rest.map(toSource)].join(' ')
    return {
      reads: neutral && !args.has(outputs),
      files: using('content', args.values(outputs)),
      starts: [text ? { script: text } : { words: rest }],
      launches: neutral || wrapper.launches,
      cwd: args.values(chdir).at(-1),
      runsUnseen:
        program === 'sudo' && !rest.length && args.has('-s -i --shell --login') ? 'shell' : undefined,
      grant: [program],
    }
  }
}

const xargs: Describe = ({ args: words }) => {
  const valued =
    '-a -d -E -I -J -L -n -P -s -j --arg-file --delimiter --max-args --max-procs --max-chars --jobs'
  const args = new Arguments(words, valued, true)
  const slot = args.values('-I -J --replace')[0] ?? (args.has('-i --replace') ? '{}' : '')
  const command = args.rest.length ? args.rest : ['echo']
  return {
    reads: true,
    files: using('content', args.values('-a --arg-file')),
    starts: [{ words: slot ? command.map((word) => word.replaceAll(slot, UNKNOWN)) : [...command, UNKNOWN] }],
  }
}

/** `uv run cmd`, `bundle exec cmd` and the like. */
const runner: Describe = ({ program, args }) => {
  const [action = '', ...rest] = args
  if (action !== 'run' && action !== 'exec') return {}
  const words = new Arguments(rest, '-f -n -p --with --python --env-file --project', true).rest
  return { starts: [{ words }], launches: true, grant: [program, action] }
}

/** `pipx run tool`, `deno run main.ts` and the like, which name a package or a file. */
const toolRunner: Describe = ({ program, args }) => {
  if (program === 'deno' && args[0] === 'task') return { sameAs: [[PACKAGE_SCRIPT, ...args.slice(1)]] }
  if (program !== 'uvx' && args[0] !== 'run') return {}
  const { rest } = new Arguments(
    args.slice(program === 'uvx' ? 0 : 1),
    '-n --from --with --spec --python',
    true,
  )
  return { sameAs: [rest] }
}

export const WRAPPER_PROGRAMS = byName<Describe>({
  ...Object.fromEntries(Object.entries(WRAPPERS).map(([names, wrapper]) => [names, describe(wrapper)])),
  xargs,
  'uv poetry pipenv pdm bundle dotenvx': runner,
  'uvx pipx conda deno': toolRunner,

  command: ({ args: words }) => {
    const args = new Arguments(words, '', true)
    return { reads: true, launches: true, starts: args.has('-v -V') ? [] : [{ words: args.rest }] }
  },

  parallel: ({ args }) => {
    const { rest } = new Arguments(args, '-j -n -N --jobs', true)
    const end = rest.findIndex((word) => word.startsWith(':::'))
    return { starts: [{ script: `${rest.slice(0, end === -1 ? undefined : end).join(' ')} "$_"` }] }
  },

  'su runuser script': ({ args }) => {
    const scripts = new Arguments(args, '-c --command').values('-c --command')
    return { starts: scripts.map((script) => ({ script })), runsUnseen: scripts.length ? undefined : 'shell' }
  },

  trap: ({ args }) => {
    const [script = '-', ...signals] = new Arguments(args, '', true).rest
    return { reads: true, starts: signals.length && script !== '-' ? [{ script }] : [] }
  },

  alias: ({ args }) => ({
    reads: !args.length,
    starts: args.flatMap((word) =>
      word.includes('=') ? { script: `${word.slice(word.indexOf('=') + 1)} "$@"` } : [],
    ),
  }),

  'export declare typeset local readonly': ({ args }) => ({
    reads: true,
    assigns: args.filter((word) => word.includes('=')),
  }),

  'read mapfile readarray': ({ args: words }) => {
    const args = new Arguments(words, '-p -d -n -N -t -u -C')
    return { reads: !args.has('-C'), assigns: args.words.map((name) => `${name}=${UNKNOWN}`) }
  },

  printf: ({ args }) => ({ reads: true, assigns: args[0] === '-v' ? [`${args[1]}=${UNKNOWN}`] : [] }),
})
