import { Arguments } from '../shell/options.ts'
import { isKnown, toSource, UNKNOWN } from '../shell/word.ts'
import { usualSubcommand } from './aliases.ts'
import {
  byName,
  PACKAGE_SCRIPT,
  using,
  type Behaviour,
  type Call,
  type Describe,
  type Started,
} from './behaviour.ts'
import { packagesAbove, workspacesOf, type Package } from './packages.ts'

const FOLDER = '--prefix -C --dir --cwd'
const VALUED = `${FOLDER} --workspace --filter -F --registry --loglevel --tag --cache --userconfig --script-shell --reporter --package --call --env-file`

const RUN = /^run(?:-script)?$/
const EXEC = /^(?:exec|x|dlx)$/
/** Subcommands of pnpm, yarn and bun that would otherwise be taken for the system's program of that name. */
const BUILT_IN = /^(?:rm|remove|link|unlink|add|patch|env)$/
const INSTALL = ['install', 'prepublish', 'prepare']

/** The scripts that a package manager's own commands run, each with its `pre` and `post`. */
const LIFECYCLES = byName({
  'test t tst': ['test'],
  start: ['start'],
  stop: ['stop'],
  restart: ['stop', 'restart', 'start'],
  'install i ci clean-install rebuild': INSTALL,
  'install-test install-ci-test it cit': [...INSTALL, 'test'],
  pack: ['pack', 'prepare'],
  publish: ['prepublishOnly', 'pack', 'prepare', 'publish'],
  version: ['version'],
})

function scriptsOf({ scripts, folder }: Package, name: string, extra: string[] = []): Started[] {
  return [`pre${name}`, name, `post${name}`]
    .filter((hook) => Object.hasOwn(scripts, hook))
    .map((hook) => ({
      script: [scripts[hook], ...(hook === name ? extra.map(toSource) : [])].join(' '),
      packageScript: hook,
      cwd: folder,
    }))
}

const withoutLeadingDashes = (words: string[]) => (words[0] === '--' ? words.slice(1) : words)

const npx: Describe = ({ program, args: words }) => {
  const args = new Arguments(words, `${VALUED} -p -c -w`, true)
  const [name = '', ...rest] = args.rest
  const command = name ? [{ words: [name.replace(/(?<=.)@[^/]*$/, ''), ...withoutLeadingDashes(rest)] }] : []
  const starts = [...command, ...args.values('-c --call').map((script) => ({ script }))]
  return { starts, launches: true, grant: [program] }
}

function packagesFor({ paths }: Call, folder: string, args: Arguments, workspace?: string): Package[] {
  const above = packagesAbove(paths, folder)
  const filters = [...args.values('-w --workspace --filter -F'), ...(workspace ? [workspace] : [])]
  const several = filters.length || args.surely('--workspaces -ws -r --recursive')
  if (!several) return args.surely('-w --workspace-root') ? above : above.slice(0, 1)
  const members = above.flatMap((root) => workspacesOf(paths, root, filters))
  return args.surely('--include-workspace-root') ? [...above, ...members] : members
}

/** A package manager's arguments, taken apart. */
interface ManagerLine {
  words: string[]
  valued: string
  /** The subcommand as it was typed, and by its usual name. */
  typed: string
  action: string
  /** All that follows the subcommand. */
  rest: string[]
  /** The script after `run`, or else the subcommand, which may be a script too. Undefined for a bare `run`. */
  name: string | undefined
  /** The package manager's own options, and the arguments that it hands to the script. */
  own: Arguments
  extra: string[]
  /** From `yarn workspace NAME`. */
  workspace: string | undefined
}

function readLine({ program, args }: Call): ManagerLine {
  const valued = program === 'npm' ? `${VALUED} -w` : VALUED
  const words = args.map((word) => (word === '-ws' ? '--workspaces' : word))
  let [typed = program === 'yarn' ? 'install' : '', ...rest] = new Arguments(words, valued, true).rest
  let workspace: string | undefined
  if (program === 'yarn' && typed === 'workspace') [workspace, typed = '', ...rest] = rest
  else if (program === 'yarn' && typed === 'workspaces' && rest.includes('run')) {
    ;[workspace, typed = '', ...rest] = ['*', ...rest.slice(rest.indexOf('run'))]
  }
  const action = usualSubcommand(program, typed)
  const name = RUN.test(action) ? new Arguments(rest, valued, true).rest[0] : action
  const after = RUN.test(action) ? rest.slice(rest.indexOf(name ?? '') + 1) : rest
  // npm takes options anywhere before `--`. The others hand all that follows the script's name to the script.
  const own = new Arguments(program === 'npm' ? words : words.slice(0, words.length - after.length), valued)
  const extra = program === 'npm' ? new Arguments(after, valued).words : withoutLeadingDashes(after)
  return { words, valued, typed, action, rest, name, own, extra, workspace }
}

const namesPackages = ({ rest, valued }: ManagerLine) => new Arguments(rest, valued).operands.length > 0

/** The other ways to write a line that installs, for the rules. */
function installSpellings(
  program: string,
  line: ManagerLine,
): Required<Pick<Behaviour, 'sameAs' | 'covers'>> {
  const { words, typed, action } = line
  if (!action.startsWith('install')) return { sameAs: [], covers: [] }
  // A bare `yarn` installs, and so does `npm install-test`.
  if (!words.some((word) => usualSubcommand(program, word) === 'install'))
    return { sameAs: [[program, 'install', ...words.filter((word) => word !== typed)]], covers: [] }
  // To npm, `add` is only an alias.
  if (program === 'npm' || action !== 'install') return { sameAs: [], covers: [] }
  const add = [program, ...words.with(words.indexOf(typed), 'add')]
  // pnpm and bun take `install NAME` for `add NAME`.
  return program !== 'yarn' && namesPackages(line)
    ? { sameAs: [add], covers: [] }
    : { sameAs: [], covers: [add] }
}

const manager: Describe = (call) => {
  const { program, paths, cwd } = call
  const line = readLine(call)
  const { words, valued, typed, action, rest, name, own, extra, workspace } = line
  const elsewhere = own.values(FOLDER).at(-1)
  const base: Behaviour = {
    valued,
    cwd: elsewhere,
    // A grant keeps the user's spelling.
    grant: [program, typed],
    args: workspace ? [action, ...rest] : words,
  }

  if (EXEC.test(action)) return { ...base, launches: true, starts: npx({ ...call, args: rest }).starts }
  if (name === undefined || (/^(?:ls|explain|root|prefix)$/.test(action) && program === 'npm'))
    return { ...base, reads: true }
  if (!isKnown(action) || !isKnown(name)) return { ...base, runsUnseen: 'shell' }

  const isRun = RUN.test(action)
  const lifecycle = isRun ? undefined : LIFECYCLES.get(action)
  if (program === 'npm' && !isRun && !lifecycle) return { ...base, files: using('name', extra) }

  // Installing a named package runs none of the project's own scripts.
  const skipsScripts = lifecycle === INSTALL && (namesPackages(line) || words.includes('--ignore-scripts'))
  const scripts = skipsScripts ? [] : (lifecycle ?? [name])
  const packages = packagesFor(call, paths.classify(elsewhere ?? '.', { from: cwd }).real, own, workspace)
  const starts = packages.flatMap((found) =>
    scripts.flatMap((script) => scriptsOf(found, script, lifecycle === INSTALL ? [] : extra)),
  )
  const namesScript = !lifecycle || /^(?:test|start|stop|restart)$/.test(action)
  const { sameAs, covers } = installSpellings(program, line)
  const does: Behaviour = {
    ...base,
    grant: isRun ? [program, 'run', name] : base.grant,
    sameAs: namesScript ? [[PACKAGE_SCRIPT, name, ...extra], ...sameAs] : sameAs,
    covers,
    starts,
  }
  // With no such script, all but npm run an installed program of that name.
  const runsProgram = !starts.length && !lifecycle && program !== 'npm' && !BUILT_IN.test(action)
  return runsProgram ? { ...does, starts: [{ words: [name, ...extra] }], launches: !isRun } : does
}

/** The scripts that a pattern such as `build:*` names. */
function matchingScripts({ paths, cwd }: Call, pattern: string): Started[] {
  const [own] = packagesAbove(paths, cwd)
  const [name = ''] = pattern.split(' ')
  const [start = '', ...more] = name.split('*')
  const fits = (script: string) =>
    more.length ? script.startsWith(start) && script.endsWith(more.at(-1) ?? '') : script === name
  if (!isKnown(name)) return [{ script: UNKNOWN }]
  return own
    ? Object.keys(own.scripts)
        .filter(fits)
        .flatMap((script) => scriptsOf(own, script))
    : []
}

export const PACKAGE_MANAGERS = byName<Describe>({
  'npm pnpm yarn bun': manager,
  'npx pnpx bunx': npx,

  'npm-run-all npm-run-all2 run-s run-p': (call) => ({
    starts: new Arguments(call.args).words.flatMap((pattern) => matchingScripts(call, pattern)),
  }),

  concurrently: (call) => ({
    starts: new Arguments(
      call.args,
      '-n --names -c --prefix-colors -p --prefix -s --success -m',
    ).words.flatMap((script) => {
      const pattern = /^(?:npm|pnpm|yarn|bun):(.+)/.exec(script)?.[1]
      return pattern ? matchingScripts(call, pattern) : [{ script }]
    }),
  }),
})
