import { linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/**
 * Replaces a dotenv file and its hard links. The values wait under a sealed name, in a folder that tells git
 * to ignore it. The folder's name is always the same, so the next save clears what a crash left.
 */
export function saveFile(target: string, text: string, hardLinks: string[]): void {
  const folder = join(dirname(target), '.env.cofre-saving')
  const temp = (at: number) => join(folder, `secret-${at}`)
  rmSync(folder, { recursive: true, force: true })
  try {
    mkdirSync(folder, { mode: 0o700 })
    writeFileSync(join(folder, '.gitignore'), '*\n', { flush: true })
    writeFileSync(temp(0), text, { mode: 0o600, flag: 'wx', flush: true })
    // A link takes space too, so all are made before any name is replaced.
    hardLinks.forEach((_link, at) => linkSync(temp(0), temp(at + 1)))
    for (const [at, path] of [target, ...hardLinks].entries()) renameSync(temp(at), path)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
