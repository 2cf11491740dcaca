import { basename, dirname } from 'node:path'
import type { Host } from '../../base/host.ts'
import type { SensitiveFile } from '../../files/file-index.ts'
import type { Prepared } from '../prepare.ts'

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
