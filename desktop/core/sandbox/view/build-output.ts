import { basename, dirname } from 'node:path'
import * as z from 'zod'
import type { Host } from '../../base/host.ts'
import { JsonStore } from '../../base/json-store.ts'
import type { SensitiveFile } from '../../files/file-index.ts'
import type { Prepared } from '../prepare.ts'

const Stamps = z.object({ version: z.literal(1), stamps: z.record(z.string(), z.string()) })

const isListed = (
  { path, stamp, kind, byContent, target, aliasOf }: SensitiveFile,
  stamps: Record<string, string>,
) => stamps[path] === stamp || (path in stamps && kind === 'source' && !byContent && !target && !aliasOf)

/**
 * Generated files that only look sensitive, because a command made them from what it could see: a package's
 * own `.env`, or a build's copy of a stand-in. Covers on these would make the next install or build fail.
 */
export class BuildOutput {
  readonly #store: JsonStore<z.infer<typeof Stamps>>

  constructor(path: string) {
    this.#store = new JsonStore(path, Stamps, { version: 1, stamps: {} })
  }

  /** The rest of the files. One that has changed since is among them, but for source that was compiled again. */
  without(files: readonly SensitiveFile[]): SensitiveFile[] {
    const { stamps } = this.#store.read()
    return files.filter((file) => !isListed(file, stamps))
  }

  /** Adds these, and forgets those that are no longer among `all`. */
  add(files: SensitiveFile[], all: readonly SensitiveFile[]): void {
    if (!files.length) return
    this.#store.update(({ version, stamps }) => {
      const kept = [...all.filter((file) => isListed(file, stamps)), ...files]
      return { version, stamps: Object.fromEntries(kept.map(({ path, stamp }) => [path, stamp])) }
    })
  }
}

const stemOf = (path: string) => /^(.+?)(?:\.d)?\.[cm]?[jt]sx?(?:\.map)?$/.exec(basename(path))?.[1]

/**
 * Those of the files that are sealed source compiled into a folder that git ignores, as `tsc` does into
 * `lib`. That name is as often source, so it cannot count as build output by itself.
 */
export async function compiledAmong(
  host: Host,
  { masks, rules }: Prepared,
  files: SensitiveFile[],
): Promise<SensitiveFile[]> {
  if (rules.access !== 'work' || !files.length) return []
  const sources = masks.flatMap(({ file }) => (file.kind === 'source' ? file.path : []))
  const hasSource = (path: string) =>
    sources.some((source) => stemOf(source) === stemOf(path) && dirname(source) !== dirname(path))
  const twins = files.filter(
    ({ path, target, aliasOf }) => !target && !aliasOf && stemOf(path) && hasSource(path),
  )
  if (!twins.length) return []
  const folderOf = ({ path }: SensitiveFile) => `./${dirname(path)}`
  const input = twins.map((file) => `${folderOf(file)}\0`).join('')
  const { stdout } = await host.git(rules.root, ['check-ignore', '-z', '--stdin'], { input })
  const ignored = new Set(String(stdout).split('\0'))
  return twins.filter((file) => dirname(file.path) !== '.' && ignored.has(folderOf(file)))
}
