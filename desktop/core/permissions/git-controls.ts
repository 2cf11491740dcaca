import type { Judgement } from '../../../shared-schema/verdict.ts'
import { isInside } from '../base/fs.ts'
import type { Target } from '../files/paths.ts'
import { repositoryOf } from '../git/layout.ts'

/** Within a git folder: the folder itself, and what decides which programs git runs and where it pushes. */
const CONTROL = /^$|\/(?:config|config\.worktree|commondir|gitdir|modules|worktrees)$|\/hooks(?:\/|$)/i

/** The part of a path after the git folder that it is in. */
function inGitFolder(path: string, root: string): string | undefined {
  // The project's own may have another name, as beside linked worktrees.
  const own = repositoryOf(root)?.commonDir
  if (own && isInside(own, path) && !isInside(own, root)) return path.slice(own.length)
  return /\/\.git((?:\/.*)?)$/is.exec(path)?.[1]
}

/** Refuses a file tool's change to git's settings or hooks. A folder that is moved in could hold either. */
export function changesGitControls(
  { real, entry, shown }: Target,
  root: string,
  isFolder: boolean,
): Judgement[] {
  const inside = [real, entry].flatMap((path) => inGitFolder(path, root) ?? [])
  if (!inside.some((rest) => isFolder || CONTROL.test(rest))) return []
  const reason = {
    en: `${shown} decides what the user's own git runs, so the file tools never change it. Use git config in run_command for a setting; only the user can add a hook.`,
    pt: `${shown} decide o que o seu git executa, por isso as ferramentas de arquivo nunca o alteram. Configurações passam por git config; só você pode adicionar um hook.`,
  }
  return [{ verdict: 'deny', reason }]
}
