import { CofreError } from '../../base/errors.ts'
import { isInside, statOf } from '../../base/fs.ts'
import type { Scratch } from '../../base/scratch.ts'
import type { Inventory } from '../../files/file-index.ts'
import type { Mount } from '../plan.ts'
import { mayWrite } from '../request.ts'
import { deny } from '../system/surroundings.ts'
import type { Mask, MaskRules } from './masks.ts'

/** Bubblewrap takes 9,000 arguments, three for each mount. */
export const MAX_COVERS = 2000

/** The stand-in of a script can be run if the script can. */
const modeOf = (path: string): number => 0o600 | ((statOf(path)?.mode ?? 0) & 0o100)

/** The mounts that put these masks in effect. */
export function coversOf(masks: Mask[], rules: MaskRules, scratch: Scratch): Mount[] {
  const needed = masks.filter(
    ({ as, path }) => as !== 'read-only' || mayWrite(rules.access) || !isInside(rules.top, path),
  )
  if (needed.length > MAX_COVERS) {
    throw new CofreError({
      en: `Commands are refused: the project has ${needed.length} sealed files to hide one by one, and the limit is ${MAX_COVERS}. A folder that holds only sealed files counts as one.`,
      pt: `Os comandos são recusados: o projeto tem ${needed.length} arquivos selados para ocultar um a um, e o limite é ${MAX_COVERS}. Uma pasta só com arquivos selados conta como um.`,
    })
  }
  return needed.map((mask): Mount => {
    if (mask.as === 'denied') return deny(mask.path, scratch)
    return {
      path: mask.path,
      as: 'read',
      source: mask.as === 'stand-in' ? scratch.file(mask.text, 'files', modeOf(mask.path)) : undefined,
    }
  })
}

export function refuseBadNames({ blind }: Inventory): void {
  const folder = blind.find(({ why }) => why === 'bad-name')?.path
  if (folder === undefined) return
  throw new CofreError({
    en: `Commands are refused: a name in ${folder || 'the project folder'} is not valid UTF-8, so its secrets cannot be hidden. Rename it.`,
    pt: `Os comandos são recusados: um nome em ${folder || 'a pasta do projeto'} não é UTF-8 válido, então seus segredos não podem ser ocultados. Renomeie-o.`,
  })
}
