import { join } from 'node:path'
import { readSmall } from '../base/fs.ts'
import type { Inventory, SensitiveFile } from '../files/file-index.ts'
import { zoneOfFile } from '../files/generated-folders.ts'
import type { Prepared } from './prepare.ts'

/** File times lag the clock by up to a tick. */
export const CLOCK_MS = 20

/** The sensitive files that are new or changed since a command was prepared. */
export function changedFiles({ inventory }: Prepared, now: Inventory): SensitiveFile[] {
  if (now.files === inventory.files) return []
  const stamps = new Map(inventory.files.map(({ path, stamp }) => [path, stamp]))
  return now.files.filter(({ path, stamp }) => stamps.get(path) !== stamp)
}

/** Whether a file came with a package, or is a build's copy of a dotenv file as the command saw it. */
export function isByproduct({ masks, rules }: Prepared, file: SensitiveFile): boolean {
  if (file.target || file.aliasOf || zoneOfFile(file.path) === 'own') return false
  if (/(^|\/)(node_modules|site-packages|vendor)\//.test(file.path)) return true
  if (rules.access === 'real') return false
  const text = readSmall(join(rules.root, file.path))
  return masks.some((mask) =>
    mask.as === 'stand-in'
      ? mask.text === text
      : mask.as === 'read-only' && mask.file.kind === 'dotenv' && readSmall(mask.path) === text,
  )
}
