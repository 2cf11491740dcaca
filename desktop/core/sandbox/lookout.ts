import { watch } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { readSmall, statOf } from '../base/fs.ts'
import type { Inventory, SensitiveFile } from '../files/file-index.ts'
import { stampAt } from '../files/folder.ts'
import { isAsCommitted, isInNewCheckout } from './committed.ts'
import { changedFiles, CLOCK_MS, isByproduct } from './newcomers.ts'
import type { Parts } from './parts.ts'
import type { Prepared } from './prepare.ts'
import type { Launched } from './process/launch.ts'
import { mayWrite, type SandboxRequest } from './request.ts'
import { hides, isSource, maskOf } from './view/masks.ts'
import { WriteMeter } from './write-meter.ts'

/** For what no watch tells of: dependency folders, and disks that cannot be watched. */
const POLL_MS = 250

/** How long after its start a lasting command is still the likeliest author of whatever appears. */
const YOUTH_MS = 10_000

/** Keys that people save from a provider's console, and that commands have no cause to make. */
const DOWNLOADED = /(^|\/)(credentials|serviceaccountkey)\.json$/i

/** Stretching a file with holes writes nothing. */
function filledBytes(path: string, size: number): number {
  try {
    return Math.min(size, readSmall(path).replaceAll('\0', '').length || 1)
  } catch {
    return size
  }
}

/**
 * Watches the project while one command runs. Replacing a file detaches the mount over it, and a new file
 * has none, so `alarm` must end the command. It also notes which changes cannot have been the command's.
 */
export class Lookout {
  /** Absolute paths that someone else made or changed. */
  readonly foreign = new Set<string>()
  readonly #parts: Parts
  readonly #request: SandboxRequest
  readonly #prepared: Prepared
  readonly #meter: WriteMeter
  readonly #alarm: () => void
  /** Covered files that the index does not watch, and how each stood. */
  readonly #others = new Map<string, string>()
  /** The stamps of new files found to be as git has them. */
  readonly #committed = new Map<string, string>()
  readonly #judged = new Set<string>()
  readonly #stops: (() => void)[] = []
  #checking: Promise<void> | undefined
  #again = false

  constructor(
    parts: Parts,
    request: SandboxRequest,
    prepared: Prepared,
    process: Launched,
    alarm: () => void,
  ) {
    this.#parts = parts
    this.#request = request
    this.#prepared = prepared
    this.#meter = new WriteMeter(process, prepared.at)
    this.#alarm = () => {
      // What it wrote between the last reading and its end would be taken for the user's.
      process.freeze()
      this.#meter.stop()
      alarm()
    }

    const settings = prepared.git.mounts.filter(({ path }) => /^config(\.worktree)?$/.test(basename(path)))
    const targets = prepared.masks.filter((mask) => mask.file.target && hides(mask))
    for (const { path } of [...settings, ...targets]) this.#others.set(path, stampAt(path))
    for (const index of parts.scope.indexes) this.#stops.push(index.stirred.on(() => this.#check()))
    this.#watch(parts.saveLock.folder, (name) => name.endsWith('.save'))
    for (const folder of new Set([...this.#others.keys()].map(dirname))) {
      this.#watch(folder, (name) => this.#others.has(join(folder, name)))
    }

    const timer = setInterval(() => {
      if (mayWrite(request.access)) void this.#meter.sample()
      this.#check()
    }, POLL_MS)
    this.#stops.push(() => clearInterval(timer))
    this.#check()
  }

  /** Whether what is in doubt should be put down to the command. */
  get suspect(): boolean {
    return !this.#request.lasting || Date.now() - this.#prepared.at < YOUTH_MS
  }

  async close(): Promise<void> {
    for (const stop of this.#stops) stop()
    this.#again = false
    await this.#checking
  }

  /** Attributes the files that appeared while the command was being ended, too late to be seen. */
  catchUp(now: Inventory): void {
    for (const file of changedFiles(this.#prepared, now)) {
      const path = join(this.#prepared.rules.root, file.path)
      if (!isSource(file) && statOf(path)?.size) this.#attribute(path)
    }
  }

  #watch(folder: string, matters: (name: string) => boolean): void {
    try {
      const watcher = watch(folder, (_event, name) => matters(name ?? '') && this.#check())
      watcher.on('error', this.#alarm)
      this.#stops.push(() => watcher.close())
    } catch {
      // With no watch to be had, the poll finds it.
    }
  }

  #check(): void {
    this.#again = true
    this.#checking ??= (async () => {
      while (this.#again) {
        this.#again = false
        if (await this.#exposed().catch(() => true)) this.#alarm()
      }
      this.#checking = undefined
    })()
  }

  async #exposed(): Promise<boolean> {
    if (this.#parts.saveLock.saving) return true
    for (const [path, stamp] of this.#others) if (stampAt(path) !== stamp) return true
    const now = await this.#parts.scope.inventory()
    const { inventory, rules } = this.#prepared
    if (now === inventory) return false
    for (const folder of now.repositories) {
      if (!inventory.repositories.includes(folder)) this.#attribute(join(rules.root, folder, '.git'))
    }
    for (const link of inventory.links) if (!now.links.includes(link)) this.#attribute(link)
    // Every file is looked at, even after the first that is exposed, so that each is attributed.
    const exposed = changedFiles(this.#prepared, now).filter((file) => this.#exposes(file))
    if (exposed.some(({ path }) => this.foreign.has(join(rules.root, path)))) return true
    const copies = exposed.filter((file) => isInNewCheckout(this.#prepared, now, file))
    if (copies.length < exposed.length) return true
    for (const file of copies.filter(({ path, stamp }) => this.#committed.get(path) !== stamp)) {
      if (!(await isAsCommitted(this.#parts, file))) return true
      this.#committed.set(file.path, file.stamp)
    }
    return false
  }

  #exposes(file: SensitiveFile): boolean {
    const { masks, rules } = this.#prepared
    const { access, lasting } = this.#request
    if (isSource(file)) return access === 'look'
    const path = join(rules.root, file.path)
    const stats = statOf(path)
    // An empty file holds nothing yet, and says nothing of its author.
    if (!stats?.size) return false
    const before = masks.find((mask) => mask.file.path === file.path)
    if (before) this.foreign.add(path)
    else this.#attribute(path)
    if (before && (hides(before) || access === 'real')) return true
    const ours = !this.foreign.has(path)
    if (!hides(maskOf(file, rules)) || (ours && isByproduct(this.#prepared, file))) return false
    const older = Math.min(stats.mtimeMs, stats.birthtimeMs || Infinity) < this.#prepared.at - CLOCK_MS
    if (!ours || lasting || older) return true
    // A command may write its own keys and fixtures, and a checkout must not be cut short.
    return access !== 'git' && (file.kind === 'dotenv' || DOWNLOADED.test(file.path))
  }

  #attribute(path: string): void {
    if (this.#judged.has(path)) return
    this.#judged.add(path)
    if (!mayWrite(this.#request.access) || !this.#couldHaveMade(path)) this.foreign.add(path)
  }

  #couldHaveMade(path: string): boolean {
    const stats = statOf(path)
    // Moving or linking a file writes nothing.
    const written =
      stats !== undefined &&
      stats.isFile() &&
      stats.nlink === 1 &&
      stats.mtimeMs > this.#meter.since - CLOCK_MS &&
      (stats.birthtimeMs || Infinity) > this.#prepared.at - CLOCK_MS
    if (written) return this.#meter.couldHaveWritten(filledBytes(path, stats.size), stats)
    return this.suspect || this.#meter.couldHaveWritten(1)
  }
}
