import { constants, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CofreError } from '../base/errors.ts'
import { isInside, statOf } from '../base/fs.ts'
import type { Repository } from '../git/layout.ts'
import type { Parts } from './parts.ts'
import type { Mount } from './plan.ts'
import type { SandboxRequest } from './request.ts'
import { isSource, type Mask } from './view/masks.ts'

const CHECKS_OUT = /\bgit\b.*\b(switch|checkout|merge|pull|rebase|cherry-pick|revert|stash)\b/
const STASHES = /\bgit\s+stash\b(?! +(list|show|drop|clear|pop|apply)\b)/
const REMOVES_WORKTREE = /(?:^|[;&|(\n])\s*git\s+worktree\s+remove\b/

/** A worktree's settings are guarded, so git would delete its files and then fail. A new one has no guard yet. */
export function refuseWorktreeRemoval({ command }: SandboxRequest): void {
  if (!REMOVES_WORKTREE.test(command) || /\bworktree\s+add\b/.test(command)) return
  throw new CofreError({
    en: `Nothing was run: a worktree's git settings are read-only in the sandbox, so its removal would stop halfway. The user can run it with "Run it myself".`,
    pt: 'Nada foi executado: as configurações git de uma worktree são somente leitura na sandbox, então a remoção pararia no meio. Use "Executar por conta própria".',
  })
}

/**
 * Sealed source is read-only to a command that is more than git. A switch that cannot replace a file goes on
 * all the same and exits with 0, leaving the old text on the new branch. Git refuses before it starts only
 * for a file that has changed, or is marked and is not the one it knows. So these are shown as marked copies.
 */
export async function heldBackSource(
  { indexes, scratch }: Parts,
  { access, command }: SandboxRequest,
  repository: Repository,
  all: Mask[],
): Promise<{ masks: Mask[]; mounts: Mount[] }> {
  if (access !== 'work' || !CHECKS_OUT.test(command)) return { masks: [], mounts: [] }
  const source = all.filter(
    ({ as, file, path }) => as === 'read-only' && isSource(file) && isInside(repository.top, path),
  )
  const { unmarked, modified } = await indexes.tracked(repository, source, 'checkout')
  // A stash would take away the other changes, fail at this file, and then refuse to give them back.
  if (modified.length && STASHES.test(command)) {
    throw new CofreError({
      en: `Nothing was run: ${modified[0]} is sealed source with changes, which only git alone can stash. Run git stash by itself, and the rest as other commands.`,
      pt: `Nada foi executado: ${modified[0]} é código selado com alterações, que só o git sozinho pode guardar. Rode git stash à parte, e o resto em outros comandos.`,
    })
  }
  const unchanged = new Set(
    unmarked.filter((path) => !modified.includes(path)).map((path) => join(repository.top, path)),
  )
  const masks = source.filter(({ path }) => unchanged.has(path))
  const copyOf = (path: string) => {
    const bytes = readFileSync(path, { flag: constants.O_RDONLY | constants.O_NOFOLLOW })
    return scratch.file(bytes, 'files', (statOf(path)?.mode ?? 0o600) & 0o777)
  }
  return { masks, mounts: masks.map(({ path }) => ({ path, as: 'read', source: copyOf(path) })) }
}
