import { existsSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { ancestors, declaredPackages, readManifest } from '../../files/manifest.ts'

export interface Program {
  label: string
  command: string[]
  /** The `node_modules` folders that the sandbox must show, where they lie outside the project. */
  folders: string[]
}

const installedAt = (folder: string, name: string): string | undefined =>
  ancestors(folder)
    .map((parent) => join(parent, 'node_modules', name))
    .find((path) => existsSync(join(path, 'package.json')))

/** A package's program, found as Node would find the package from `folder`. */
export function packageProgram(folder: string, name: string, command: string): Program | undefined {
  const path = installedAt(folder, name)
  const manifest = path ? readManifest(path) : undefined
  const bin = typeof manifest?.bin === 'string' ? manifest.bin : manifest?.bin[command]
  if (!path || !manifest || !bin) return undefined
  const real = realpathSync(path)
  // Only ever a `node_modules` folder, so that a planted link cannot open another to the sandbox.
  const modules = /^.*?\/node_modules(?=\/)/.exec(real)
  return {
    label: `${name} ${manifest.version}`,
    command: ['node', join(real, bin)],
    folders: modules ? [modules[0]] : [],
  }
}

export const missingPackages = (folder: string): string[] =>
  declaredPackages(folder).filter((name) => !installedAt(folder, name))
