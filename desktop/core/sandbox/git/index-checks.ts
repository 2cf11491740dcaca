import { readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { statOf } from '../../base/fs.ts'
import { stampOf } from '../../files/folder.ts'
import { blobId } from '../../git/blobs.ts'
import type { Repository } from '../../git/layout.ts'
import type { Mask } from '../view/masks.ts'

export function indexStamp({ gitDir }: Repository): string | undefined {
  const stats = statOf(join(gitDir, 'index'))
  return stats?.isFile() ? stampOf(stats) : undefined
}

/** A program with its own git library follows neither the shim nor git's filters, and can stage a stand-in. */
export function stagedStandIns({ top, gitDir }: Repository, masks: Mask[]): string[] {
  const standIns = masks.filter((mask) => mask.as === 'stand-in')
  const index = standIns.length ? readFileSync(join(gitDir, 'index')) : undefined
  return standIns
    .filter(({ text }) => text && index?.includes(blobId(text), 0, 'hex'))
    .map(({ path }) => relative(top, path))
    .map(
      (path) =>
        `The stand-in of ${path}, with fake values, is in git's index. Take it out with git restore --staged, and out of any commit that has it.`,
    )
}
