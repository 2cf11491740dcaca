import { dirname, join } from 'node:path'
import * as z from 'zod'
import { CofreError } from '../base/errors.ts'
import { readStart } from './read-start.ts'

const Names = z.record(z.string(), z.unknown()).catch({})

const Manifest = z.object({
  version: z.string().catch(''),
  packageManager: z.string().catch(''),
  bin: z.union([z.string(), z.record(z.string(), z.string())]).catch({}),
  scripts: Names,
  dependencies: Names,
  devDependencies: Names,
  workspaces: z.unknown().optional(),
})
type Manifest = z.infer<typeof Manifest>

/** A folder's `package.json`, if it has one. */
export function readManifest(folder: string): Manifest | undefined {
  const path = join(folder, 'package.json')
  const text = readStart(path)
  try {
    return text === undefined ? undefined : Manifest.parse(JSON.parse(text))
  } catch {
    // The parser's own message quotes the file, which could be a link to a sealed one.
    throw new CofreError({ en: `${path} is not valid JSON.`, pt: `${path} não é um JSON válido.` })
  }
}

/** For advice, which one broken manifest, in an example say, must not stop. */
export function manifestOrEmpty(folder: string): Manifest {
  try {
    return readManifest(folder) ?? Manifest.parse({})
  } catch {
    return Manifest.parse({})
  }
}

export function declaredPackages(folder: string): string[] {
  const { dependencies, devDependencies } = manifestOrEmpty(folder)
  return Object.keys({ ...dependencies, ...devDependencies })
}

/** A folder and those above it, the nearest first. */
export const ancestors = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))]
