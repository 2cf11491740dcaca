import { existsSync } from 'node:fs'
import { dirname, isAbsolute, join } from 'node:path'
import { ancestors } from '../files/manifest.ts'
import type { Paths } from '../files/paths.ts'

const SCRIPT = /\.([cm]?[jt]s|py|rb|sh|jar)$/

/**
 * What the sandbox must also show for a server that the user named by its path outside the project: that
 * file, and the packages that it can load. Never its folder, which may hold a `.env` of its own.
 */
export function serverFiles(paths: Paths, command: string[]): string[] {
  return command.flatMap((word, at) => {
    if (!isAbsolute(word) || (at > 0 && !SCRIPT.test(word))) return []
    const file = paths.classify(word)
    if (!file.outside || !file.stats?.isFile() || file.class !== 'open') return []
    const above = ancestors(dirname(file.real))
    const packages = above.map((folder) => join(folder, 'node_modules')).filter(existsSync)
    const manifest = above.map((folder) => join(folder, 'package.json')).find(existsSync)
    const [outermost] = /^.*?\/node_modules(?=\/)/.exec(word) ?? []
    return [...packages, ...(outermost ? [outermost] : [word, ...(manifest ? [manifest] : [])])]
  })
}
