import { basename, dirname, relative } from 'node:path'
import { namesIn } from '../../base/folders.ts'
import { isInside, pathIn } from '../../base/fs.ts'
import type { SensitiveFile } from '../../files/file-index.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import { classifyName } from '../../files/path-class.ts'
import type { ProjectSecrets } from '../../secrets/project-secrets.ts'
import type { Access } from '../request.ts'

/** How one sensitive file appears to a command. `path` is the real, absolute path of its content. */
export type Mask = { file: SensitiveFile; path: string } & (
  | { as: 'read-only' | 'denied' }
  | { as: 'stand-in'; text: string }
)

export interface MaskRules {
  root: string
  /** The top of what the command sees of the user's work. */
  top: string
  access: Access
  placeholders?: Record<string, string>
  secrets: Pick<ProjectSecrets, 'standIn'>
}

export const isSource = ({ kind }: SensitiveFile): boolean => kind === 'source' || kind === 'template'

export const hides = (mask: Mask | undefined): boolean => mask !== undefined && mask.as !== 'read-only'

/** Undefined for a file that is left as it is. */
export function maskOf(file: SensitiveFile, rules: MaskRules): Mask | undefined {
  const { root, top, access, secrets } = rules
  const path = file.target ?? pathIn(root, file.path)
  const as = (how: 'read-only' | 'denied'): Mask => ({ file, path, as: how })
  // A command can make a link to anywhere, so what one leads to outside is never shown as it is.
  const outside = !isInside(top, path)
  if (file.kind === 'data' || (outside && isSource(file))) return as('denied')
  const placeholder = rules.placeholders?.[file.path]
  if (isSource(file) && access === 'look' && placeholder)
    return { file, path, as: 'stand-in', text: placeholder }
  if (isSource(file)) return access === 'git' ? undefined : as(access === 'look' ? 'denied' : 'read-only')
  const isOwn = zoneOfFile(file.path) === 'own'
  const sameKind = isOwn && classifyName(basename(path)).kind === file.kind
  if (outside && (!isOwn || (file.kind === 'credentials' && !sameKind))) return as('denied')
  if (access === 'real' && (file.kind === 'dotenv' || file.class === 'open') && isOwn) return as('read-only')
  const text = secrets.standIn({ path: file.aliasOf ?? file.path, kind: file.kind })
  if (text !== undefined) return { file, path, as: 'stand-in', text }
  if (outside) return as(sameKind ? 'read-only' : 'denied')
  return file.class === 'sealed' && isOwn ? as('read-only') : undefined
}

export function masksOf(files: readonly SensitiveFile[], rules: MaskRules): Mask[] {
  // A link to a file in view is covered by that file's own entry, which has the stricter kind of the two.
  const direct = new Set(files.filter(({ target }) => !target).map(({ path }) => path))
  return files.flatMap((file) =>
    file.target && direct.has(relative(rules.root, file.target)) ? [] : (maskOf(file, rules) ?? []),
  )
}

const CROWD = 20
const CROWDED_PROJECT = 500

/** Each argument costs bubblewrap more than the last, so a crowded folder whose files all get the same mask takes it whole. */
export function mergeMasks(masks: Mask[], root: string): Mask[] {
  let [merged, count] = [masks, Infinity]
  // A merged folder may in turn complete its parent.
  while (merged.length < count) {
    count = merged.length
    merged = [...Map.groupBy(merged, ({ path }) => dirname(path))].flatMap(([folder, group]) => {
      const [first] = group
      if (!first || first.as === 'stand-in' || !folder.startsWith(`${root}/`)) return group
      const crowded = masks.length > CROWDED_PROJECT || group.length >= CROWD
      if (!crowded || group.some(({ as }) => as !== first.as) || namesIn(folder).length !== group.length)
        return group
      return [{ ...first, path: folder }]
    })
  }
  return merged
}
