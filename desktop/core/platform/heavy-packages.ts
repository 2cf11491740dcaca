import { execFile } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import envPaths from 'env-paths'
import manifest from '../../../package.json' with { type: 'json' }
import type { Localized } from '../../../shared-schema/text.ts'
import { digest } from '../base/digest.ts'
import { CofreError, hasCode, messageOf } from '../base/errors.ts'
import { builtFile, packageRoot } from '../base/installation.ts'
import { lock } from '../base/lock.ts'

/** Packages too large to install with Cofre. A checkout has them among its development dependencies. */
export type HeavyPackage = 'electron' | 'firebase-tools' | 'miniflare'

export interface FetchOptions {
  /** For npm, and for `COFRE_CACHE`. */
  env: NodeJS.ProcessEnv
  progress?(message: Localized): void
  signal?: AbortSignal
}

const NODE_VERSION = '24.24.0'
const INSTALL_LIMIT_MS = 20 * 60_000

/** The folder of a package at its pinned version: the checkout's own copy, or one fetched on first use. */
export async function heavyPackage(name: HeavyPackage, options: FetchOptions): Promise<string> {
  const version = manifest.devDependencies[name]
  const own = join(packageRoot, 'node_modules', name)
  if (versionIn(own) === version) return own
  return cachedPackage(name, version, options, readFileSync(builtFile('locks', `${name}.json`), 'utf8'))
}

/** A Node to run Cofre's own scripts with. Electron is not one: its `runAsNode` fuse is off. */
export async function plainNode(options: FetchOptions): Promise<string> {
  if (!process.versions.electron) return process.execPath
  if (options.env.COFRE_NODE) return options.env.COFRE_NODE
  const prefix = process.platform === 'darwin' && process.arch === 'arm64' ? 'node-bin' : 'node'
  const folder = await cachedPackage(`${prefix}-${process.platform}-${process.arch}`, NODE_VERSION, options)
  return join(folder, 'bin', 'node')
}

/**
 * The folder of a package in the cache. It is installed there once, however many processes ask. One that has
 * dependencies comes with `lockFile`, the text of a `package-lock.json`: npm then installs exactly that, or fails.
 */
export async function cachedPackage(
  name: string,
  version: string,
  options: FetchOptions,
  lockFile?: string,
): Promise<string> {
  const cache = resolve(options.env.COFRE_CACHE || envPaths('cofre', { suffix: '' }).cache, 'packages')
  const variant = [process.platform, process.arch, ...(lockFile ? [digest(lockFile, 16)] : [])].join('-')
  const target = join(cache, `${name}@${version}-${variant}`)
  const folder = join(target, 'node_modules', name)
  if (versionIn(folder) === version) return folder

  options.progress?.({
    en: `Downloading ${name} ${version}. This happens once, and can take a few minutes…`,
    pt: `Baixando ${name} ${version}. Isso acontece só uma vez e pode levar alguns minutos…`,
  })
  await mkdir(cache, { recursive: true })
  const release = await lock(`${target}.lock`, INSTALL_LIMIT_MS)
  // Only a finished install gets the real name.
  const staging = `${target}.partial`
  try {
    if (versionIn(folder) === version) return folder
    for (const leftover of [staging, target]) await rm(leftover, { recursive: true, force: true })
    await mkdir(staging)
    await writeFile(join(staging, 'package.json'), JSON.stringify({ dependencies: { [name]: version } }))
    if (lockFile) await writeFile(join(staging, 'package-lock.json'), lockFile)
    await npm(lockFile ? 'ci' : 'install', staging, options).catch((cause: unknown) => {
      options.signal?.throwIfAborted()
      throw notFetched(`${name} ${version}`, cause)
    })
    await rename(staging, target)
    return folder
  } finally {
    await rm(staging, { recursive: true, force: true, maxRetries: 5 })
    release()
  }
}

function versionIn(folder: string): unknown {
  const path = join(folder, 'package.json')
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).version : undefined
}

async function npm(command: 'ci' | 'install', folder: string, { env, signal }: FetchOptions): Promise<void> {
  const args = [command, '--prefix=.', '--global=false', '--ignore-scripts', '--include=optional']
  const quiet = ['--no-audit', '--no-fund', '--no-update-notifier', '--loglevel=error']
  await promisify(execFile)('npm', [...args, ...quiet], {
    cwd: folder,
    env,
    signal,
    timeout: INSTALL_LIMIT_MS,
  })
}

function notFetched(what: string, cause: unknown): CofreError {
  if (hasCode(cause, 'ENOENT')) {
    return new CofreError({
      en: `Cofre needs npm to download ${what}, and there is none on PATH. Install Node.js and try again.`,
      pt: `O Cofre precisa do npm para baixar ${what}, e ele não está no PATH. Instale o Node.js e tente de novo.`,
    })
  }
  const detail = messageOf(cause).split('\n').slice(1, 5).join('\n')
  return new CofreError(
    {
      en: `npm could not download ${what}. Check the connection and try again.\n${detail}`,
      pt: `O npm não conseguiu baixar ${what}. Verifique a conexão e tente de novo.\n${detail}`,
    },
    { cause },
  )
}
