import { createHash } from 'node:crypto'
import { createReadStream, existsSync } from 'node:fs'
import { copyFile, mkdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { statOf } from '../../base/fs.ts'
import type { Connection } from './connection.ts'
import { BY_HAND } from './settings.ts'

async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256')
  await pipeline(createReadStream(path), hash)
  return hash.digest('hex')
}

/** Uploads the Git LFS files that these commits add, as the pre-push hook would have. */
export async function pushLfsFiles(
  { repository, relay, inProject }: Connection,
  commits: string[],
): Promise<void> {
  if (!commits.length || !existsSync(join(repository.commonDir, 'lfs/objects'))) return
  const patch = [
    'log',
    '--no-walk',
    '--stdin',
    '--format=',
    '-U0',
    '--cc',
    '--no-textconv',
    '--no-ext-diff',
    '--text',
  ]
  const pointers = await inProject([...patch, '-G^oid sha256:[0-9a-f]{64}$'], { input: commits.join('\n') })
  const ids = [...new Set(pointers.match(/(?<=^\++oid sha256:)[0-9a-f]{64}$/gm))]
  if (ids.length && existsSync(join(repository.top, '.lfsconfig'))) {
    throw new Error(
      `Nothing was pushed: .lfsconfig says where large files go, and the agent can write it. ${BY_HAND}`,
    )
  }
  for (const id of ids) {
    const name = join('lfs/objects', id.slice(0, 2), id.slice(2, 4), id)
    const [source, copy] = [join(repository.commonDir, name), join(relay.path, name)]
    await mkdir(dirname(copy), { recursive: true })
    // The agent could have put a link to any file there, so what is sent is a copy with the right content.
    if (statOf(source)?.isFile()) await copyFile(source, copy)
    if (!existsSync(copy) || (await sha256Of(copy)) !== id) {
      throw new Error(`Nothing was pushed: the Git LFS object ${id} is missing or damaged. ${BY_HAND}`)
    }
  }
  if (ids.length) await relay.run(['lfs', 'push', '--object-id', relay.remote, ...ids])
}
