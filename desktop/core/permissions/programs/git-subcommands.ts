import { Arguments } from '../shell/options.ts'
import { isKnown, UNKNOWN } from '../shell/word.ts'
import { byName, using, type Behaviour, type FileUse, type Started } from './behaviour.ts'

const HISTORY =
  '-S -G -L -n --grep --author --committer --since --until --after --before --max-count --output --diff-filter'
const LISTING = '--contains --no-contains --merged --no-merged --points-at --sort --format'
const COMMITTING = `-m -F -C -c -X --message --file --author --date --fixup --squash --trailer ${LISTING}`

/** The options that take a value. */
const VALUED = byName({
  'log show diff whatchanged shortlog rev-list reflog diff-tree diff-index diff-files': HISTORY,
  commit: COMMITTING,
  // To `commit`, `-s` signs off and takes no value.
  'merge tag notes': `-s ${COMMITTING}`,
  stash: '-m --message',
  branch: `-u --set-upstream-to ${LISTING}`,
  checkout: '-b -B --orphan',
  switch: '-c -C --create --force-create --orphan',
  restore: '-s --source',
  'push fetch pull ls-remote clone':
    '-o --push-option --repo --upload-pack --receive-pack --exec -b --branch --depth',
  'rebase difftool': '-x --exec --extcmd --onto -X',
  grep: '-e -f -A -B -C -m --max-depth',
  'blame annotate': '-L --contents',
  clean: '-e --exclude',
  config: '-f --file --type --default',
  archive: '-o --output --format --prefix',
})

const always = () => true
const action =
  (...names: (string | undefined)[]) =>
  (args: Arguments) =>
    names.includes(args.words[0])
const lists = (switches: string) => (args: Arguments) =>
  args.only(`-l --list -i --ignore-case --column --no-column --color --no-color ${switches} ${LISTING}`) &&
  (!args.operands.length || args.has('-l --list'))

/** When each subcommand only reads. */
const READS = byName<(args: Arguments) => boolean>({
  [`status log show diff whatchanged shortlog blame annotate describe rev-parse rev-list ls-files ls-tree
    merge-base name-rev show-ref show-branch for-each-ref count-objects check-ignore check-attr diff-tree diff-index
    diff-files range-diff cherry version var help`]: always,
  'cat-file': (args) =>
    args.only('-t -s -e --batch-check') || (args.only('-p') && args.words.at(-1)?.includes(':') === true),
  grep: (args) => !args.has('-O --open-files-in-pager'),
  branch: lists('-a -r -v --all --remotes --verbose --show-current'),
  tag: lists('-n -1 -2 -3 -5 -9'),
  stash: action('list', 'show'),
  remote: action(undefined, 'get-url'),
  'worktree notes': action('list'),
  submodule: action(undefined, 'status'),
  reflog: (args) => !action('expire', 'delete', 'drop', 'write')(args),
  'symbolic-ref': (args) => args.operands.length === 1 && !args.has('-d --delete'),
  clean: (args) => args.surely('-n --dry-run'),
  config: (args) =>
    args.only(
      '-l --list --get --get-all --get-regexp --local --global --system --show-origin --show-scope --name-only --bool --type -z -f --file',
    ) &&
    (args.has('--get --get-all --get-regexp') ||
      action('get', 'list')(args) ||
      (args.operands.length < 2 && !action('edit')(args))),
})

/** Those that may have to rewrite sealed source files, and take no new content from the line. */
const PLAIN =
  /^(?:add|commit|checkout|switch|restore|reset|stash|merge|pull|fetch|push|rebase|cherry-pick|revert|branch|tag)$/

/** Settings that make git run a command, or read more settings. */
const RUNS_CODE =
  /^(?:alias|include|filter|credential|url)|hookspath|pager|editor|command|fsmonitor|external|textconv/i

function filesOf(name: string, args: Arguments): FileUse[] {
  // `HEAD:.env` and `:.env` name a file in a commit; `:!x` leaves one out.
  const named = args.operands
    .filter(({ word }) => !/^:(?:[!^]|\((?:\w+,)*exclude)/.test(word))
    .map(({ word, afterDashes }): FileUse => {
      const path = word.replace(/^(?:[^:{]|\{[^}]*\})*:(?:\d:|\([\w,]*\)|\/)?/, '')
      return { path, use: path !== word ? 'content' : afterDashes ? 'tree' : 'either' }
    })
  const paths = named.map(({ path }) => path)
  const certain = using('tree', paths)
  const namesOnly = using('name', paths)
  switch (name) {
    case 'log':
    case 'whatchanged': {
      const shows = args.has('-p -u -U -c -S -G --patch --unified --cc --word-diff')
      return [
        ...(shows ? named : namesOnly),
        ...using(
          'content',
          args.values('-L').map((range) => range.replace(/^.*:/, '')),
        ),
      ]
    }
    case 'diff':
    case 'show':
      return args.surely('--name-only --name-status') &&
        !named.some((file, at) => file.path !== args.words[at])
        ? namesOnly
        : named
    case 'cat-file':
    case 'checkout':
    case 'blame':
    case 'annotate':
    case 'archive':
    case 'difftool':
    case 'stash':
      return named
    case 'grep':
      return named.slice(args.has('-e -f') ? 0 : 1)
    case 'rm':
      return args.surely('--cached') ? namesOnly : certain
    case 'restore':
      return args.surely('-S --staged') && !args.has('-W --worktree') ? namesOnly : certain
    case 'add':
    case 'stage':
    case 'commit':
      // These options print what is staged.
      return args.has('-p -i -e -v --patch --interactive --edit --verbose') ? certain : using('stage', paths)
    case 'mv':
    case 'apply':
    case 'am':
    case 'hash-object':
      return certain
    case 'clone':
    case 'worktree':
    case 'init':
      return using('name', args.words)
    case 'config':
      if (READS.get(name)?.(args)) return using('content', args.values('-f --file'))
      if (args.has('--global --system')) return using('content', ['~/.gitconfig'])
      return using(
        'content',
        args.words.slice(0, 2).some((word) => RUNS_CODE.test(word))
          ? ['.git/config']
          : args.values('-f --file'),
      )
    default:
      return []
  }
}

function startedBy(name: string, words: string[], args: Arguments): Started[] {
  if (name === 'bisect' && words[0] === 'run') return [{ words: words.slice(1) }]
  if (name === 'submodule' && words.includes('foreach')) {
    return [{ script: new Arguments(words.slice(words.indexOf('foreach') + 1), '', true).rest.join(' ') }]
  }
  const pagers =
    name === 'grep' ? words.flatMap((word) => /^(?:-O|--open[\w-]*=)(.+)/s.exec(word)?.[1] ?? []) : []
  const options = `--upload-pack --receive-pack --exec --extcmd${/^(?:rebase|difftool)$/.test(name) ? ' -x' : ''}`
  return [...pagers, ...args.values(options)].map((script) => ({ script: script || UNKNOWN }))
}

/** Whether it could print a sealed file from history, which the sandbox leaves out of diffs only by its name. */
function showsUnnamed(name: string, args: Arguments): boolean {
  if (!/^(?:log|show|whatchanged|grep|stash|blame|annotate|cat-file|(?:range-)?diff.*)$/.test(name))
    return false
  const inCommit = [...args.words.filter((word) => word.includes(':')), ...args.values('-L')]
  return args.has('-a --text --binary --no-textconv') || !inCommit.every(isKnown)
}

export function describeSubcommand(name: string, words: string[]): Behaviour {
  const valued = VALUED.get(name)
  const args = new Arguments(words, valued)
  const starts = startedBy(name, words, args)
  const reads =
    READS.get(name)?.(args) &&
    !args.has('--output --ext-diff') &&
    !args.mayHaveMoreOptions &&
    !starts.length &&
    !showsUnnamed(name, args)
  const optionFiles = args.values(
    `--output --contents --pathspec-from-file${{ grep: ' -f', archive: ' -o' }[name] ?? ' -F --file'}`,
  )
  return {
    reads,
    files: [...filesOf(name, args), ...using('content', optionFiles)],
    starts,
    plainGit: reads || PLAIN.test(name),
    valued,
  }
}
