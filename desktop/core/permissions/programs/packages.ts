import { globSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import * as z from 'zod'
import { isInside } from '../../base/fs.ts'
import type { Paths } from '../../files/paths.ts'
import { readText } from '../../files/text-file.ts'

const Manifest = z.object({
  name: z.string().catch(''),
  scripts: z.record(z.string(), z.string().catch('')).catch({}),
  workspaces: z
    .union([
      z.array(z.string()),
      z.object({ packages: z.array(z.string()) }).transform(({ packages }) => packages),
    ])
    .catch([]),
})

export type Package = z.infer<typeof Manifest> & { folder: string }

/** Undefined for a file that is missing or not for the agent to read. */
function textOf(paths: Paths, path: string): string | undefined {
  const file = paths.classify(path)
  return file.class === 'open' && file.stats?.isFile()
    ? readText(file).text.replace(/^\uFEFF/, '')
    : undefined
}

function packageIn(paths: Paths, folder: string): Package | undefined {
  const text = textOf(paths, join(folder, 'package.json'))
  if (text === undefined) return undefined
  try {
    return { ...Manifest.parse(JSON.parse(text)), folder }
  } catch {
    // No package manager runs a script from a file that it cannot parse.
    return { name: '', scripts: {}, workspaces: [], folder }
  }
}

/** The packages that hold a folder, the nearest first, as far up as the project goes. */
export function packagesAbove(paths: Paths, folder: string): Package[] {
  if (!isInside(paths.folders.root, folder)) return []
  const own = packageIn(paths, folder)
  return [...(own ? [own] : []), ...(folder === '/' ? [] : packagesAbove(paths, dirname(folder)))]
}

/** The workspaces that the filters name, by name or by folder; all of them if that cannot be told. */
export function workspacesOf(paths: Paths, root: Package, filters: string[]): Package[] {
  const listed =
    textOf(paths, join(root.folder, 'pnpm-workspace.yaml'))?.matchAll(/^\s*-\s*['"]?([^'"#\s]+)/gm) ?? []
  const patterns = [...root.workspaces, ...[...listed].map((line) => line[1] ?? '')].filter(
    (pattern) => !/^[!/]|\.\./.test(pattern),
  )
  const all = globSync(
    patterns.map((pattern) => join(pattern, 'package.json')),
    {
      cwd: root.folder,
      exclude: (path) => path.endsWith('node_modules'),
    },
  ).flatMap((file) => packageIn(paths, join(root.folder, dirname(file))) ?? [])
  const named = filters.map((filter) =>
    all.find(({ name, folder }) => name === filter || relative(root.folder, folder) === join(filter, '.')),
  )
  return named.length && named.every((found) => found !== undefined) ? named : all
}
