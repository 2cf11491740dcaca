import { readdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { isInside, readSmall, realPathOf, statOf } from '../base/fs.ts'

/** Where a repository keeps its parts, as real paths. */
export interface Repository {
  /** The top of its working tree. */
  top: string
  /** Holds the index. */
  gitDir: string
  /** Holds objects, hooks and settings. In a linked worktree it is the main one's. */
  commonDir: string
}

function pointedAt(file: string, prefix = ''): string | undefined {
  const text = readSmall(file).trim()
  return text && text.startsWith(prefix)
    ? realPathOf(resolve(dirname(file), text.slice(prefix.length)))
    : undefined
}

/** The repository whose `.git` is in this very folder. */
export function repositoryAt(top: string): Repository | undefined {
  const dotGit = join(top, '.git')
  // A damaged folder still counts: removing `HEAD` must not lift the guard from its settings.
  if (statOf(dotGit)?.isDirectory()) return { top, gitDir: dotGit, commonDir: dotGit }
  const gitDir = pointedAt(dotGit, 'gitdir: ') ?? realPathOf(dotGit)
  if (!gitDir || !statOf(gitDir)?.isDirectory()) return undefined
  return { top, gitDir, commonDir: pointedAt(join(gitDir, 'commondir')) ?? gitDir }
}

/**
 * Whether a git folder outside the working tree points back at that tree, as a worktree's or submodule's does.
 * Anyone can write a `.git` file that points at another project.
 */
export function isClaimed({ top, gitDir, commonDir }: Repository): boolean {
  if (isInside(top, gitDir)) return isInside(top, commonDir)
  if (gitDir !== commonDir) {
    return dirname(dirname(gitDir)) === commonDir && pointedAt(join(gitDir, 'gitdir')) === join(top, '.git')
  }
  const worktree = /^\s*worktree\s*=\s*"?(.*?)"?\s*$/m.exec(readSmall(join(gitDir, 'config')))?.[1]
  return worktree !== undefined && realPathOf(resolve(gitDir, worktree)) === top
}

function isEmptyFolder(path: string): boolean {
  try {
    return readdirSync(path).length === 0
  } catch {
    return false
  }
}

/** The repository that git would find from this folder. */
export function repositoryOf(folder: string): Repository | undefined {
  let found = repositoryAt(folder)
  while (!found && folder !== dirname(folder)) {
    folder = dirname(folder)
    // Git passes over a stray, empty `.git` folder, such as other tools' sandboxes leave.
    if (!isEmptyFolder(join(folder, '.git'))) found = repositoryAt(folder)
  }
  return found
}
