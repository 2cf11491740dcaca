// What a push changes, spelled out, so that a rule for `git push origin main` holds for a bare `git push`.
import { join } from 'node:path'
import { readSmall } from '../../base/fs.ts'
import { repositoryOf } from '../../git/layout.ts'
import type { Arguments } from '../shell/options.ts'

/** The remote's branch that a refspec such as `+HEAD:refs/heads/main` changes. */
const pushedBranch = (refspec: string) => refspec.replace(/^\+?(?:.*:)?(?:refs\/heads\/)?/, '')

/** The branch that is checked out, and the remote that it goes to. `switched` is from earlier in the line. */
function defaultTarget(cwd: string, switched: string | undefined): { remote: string; branch?: string } {
  const repository = repositoryOf(cwd)
  if (!repository) return { remote: 'origin' }
  const branch = switched ?? /^ref: refs\/heads\/(.+)/.exec(readSmall(join(repository.gitDir, 'HEAD')))?.[1]
  const sections = readSmall(join(repository.commonDir, 'config')).split(/^\s*(?=\[)/m)
  const setting = (section: string, key: string) =>
    sections
      .filter((text) => text.startsWith(`[${section}]`))
      .map((text) => new RegExp(`^\\s*${key}\\s*=\\s*(\\S+)`, 'im').exec(text)?.[1])
      .findLast(Boolean)
  const own = `branch "${branch}"`
  const remote = setting(own, 'pushRemote') ?? setting('remote', 'pushDefault') ?? setting(own, 'remote')
  return { remote: remote ?? 'origin', branch }
}

/** The arguments of a push with its remote and its branches by name. `parsed` is `args`, read. */
export function spelledOutPush(args: string[], parsed: Arguments, cwd: string, switched?: string): string[] {
  const { words } = parsed
  const { remote, branch } = defaultTarget(cwd, switched)
  const named = args.map((word) => {
    if (words.indexOf(word) < 1) return word
    return branch && /^\+?(?:HEAD|@)$/.test(word) ? branch : pushedBranch(word)
  })
  if (!branch || words.length > 1 || parsed.has('--tags')) return named
  return [...named, ...(words.length ? [] : [remote]), branch]
}
