import { homedir } from 'node:os'
import { join } from 'node:path'
import type { AppEvent } from '../../../shared-schema/app-event.ts'
import type { Settings } from '../../../shared-schema/settings.ts'
import { digest } from './digest.ts'
import type { Emitter } from './emitter.ts'
import { isInside, realPathOf } from './fs.ts'
import type { JsonStore } from './json-store.ts'
import type { Log } from './log.ts'

export type KeyPlace = 'system' | 'file'

/** Cofre's own secrets: model keys and the platform's refresh token. */
export interface Keys {
  /** The 0600 file that holds whatever the system's store does not. */
  readonly file: string
  /** Where secrets are kept on this machine. */
  kind(): Promise<KeyPlace>
  /** Where this one is kept; undefined if it is not. */
  placeOf(name: string): KeyPlace | undefined
  get(name: string): Promise<string | undefined>
  set(name: string, value: string): Promise<void>
  delete(name: string): Promise<void>
  /** Every value that this process has read or stored, for the scrubber. */
  seen(): Iterable<[name: string, value: string]>
}

export interface GitResult {
  exitCode: number
  stdout: Buffer
  stderr: string
}

export interface GitOptions {
  input?: string
  /** Lets git change the repository's own folder; never the working tree. */
  write?: boolean
  /** A repository of Cofre's own, which git may fetch from. */
  from?: string
}

/** What all parts of one Cofre process share. */
export interface Host {
  /** Cofre's own environment. Core reads this and never `process.env`, so tests can pass another. */
  env: NodeJS.ProcessEnv
  /** The data folder, as a real path. */
  home: string
  settings: JsonStore<Settings>
  keys: Keys
  events: Emitter<AppEvent>
  log: Log
  /** The ports that the app itself is served on, which the test browser must never reach. */
  ownPorts: Set<number>
  /** Cofre's own git call in a folder, confined. Its output is for Cofre and never for the model. */
  git(folder: string, args: string[], options?: GitOptions): Promise<GitResult>
}

/** Where a project is, and where Cofre keeps what it knows about it. */
export interface Place {
  id: string
  /** The project's folder, as a real path. */
  root: string
  /** The project's own folder inside the data folder. It is made when first written to. */
  dataDir: string
}

export const projectId = (root: string): string => digest(root, 16)

export const hasDisplay = (env: NodeJS.ProcessEnv): boolean =>
  process.platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY)

export const userHome = (host: Host): string => {
  const home = host.env.HOME || homedir()
  return realPathOf(home) ?? home
}

/** Whether a folder holds the user's home folder, or lies in Cofre's data. No command runs there. */
export const isPrivateFolder = (host: Host, root: string): boolean =>
  isInside(root, userHome(host)) || isInside(host.home, root)

export const dataDirOf = (host: Host, root: string): string => join(host.home, 'projects', projectId(root))
