import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ripgrep } from '../../base/ripgrep.ts'
import type { Folders } from '../../files/paths.ts'
import { repositoryOf } from '../../git/layout.ts'

const hasIgnoreFileAbove = (path: string): boolean =>
  path !== '/' && (existsSync(join(path, '../.gitignore')) || hasIgnoreFileAbove(dirname(path)))

/** How a walk goes: hidden files too, but not what the project's repository or `.gitignore` ignores. */
export function walkOptions({ root, home }: Folders): string[] {
  const always = ['--hidden', '--no-ignore-global', '--glob=!.git', '--glob=!node_modules/']
  const top = repositoryOf(root)?.top
  if (top && (top === root || top !== home)) return always
  // With no repository to stop at, a home folder's `.gitignore` would count too, and it often says `*`.
  return [...always, '--no-require-git', ...(hasIgnoreFileAbove(root) ? ['--no-ignore-parent'] : [])]
}

/** The files under a folder, as relative paths. Links are not followed. */
export async function listFiles(cwd: string, options: string[], signal?: AbortSignal): Promise<string[]> {
  const batches = ripgrep(['--files', '--null', ...options], { cwd, separator: '\0', signal })
  const files = []
  for await (const batch of batches) files.push(...batch)
  return files
}
