import { hash as digest } from 'node:crypto'
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasCode } from '../base/errors.ts'
import { namesIn } from '../base/folders.ts'
import { pacer } from '../base/pace.ts'
import type { Scrubber } from '../secrets/scrubber.ts'

const MAX_IN_MEMORY = 64 * 1024 * 1024

/** File contents by their hash. One that holds a secret never reaches the disk: it lasts while Cofre runs. */
export class Contents {
  readonly #folder: string
  readonly #scrubber: Scrubber
  readonly #onDisk: Set<string>
  readonly #inMemory = new Map<string, Buffer>()
  #memoryUsed = 0

  constructor(folder: string, scrubber: Scrubber) {
    this.#folder = folder
    this.#scrubber = scrubber
    this.#onDisk = new Set(namesIn(folder))
  }

  has(hash: string): boolean {
    return this.#onDisk.has(hash) || this.#inMemory.has(hash)
  }

  /** Returns the hash. `sensitive` keeps it off the disk even if the scrubber finds nothing. */
  put(bytes: Buffer, sensitive: boolean): string {
    const hash = digest('sha256', bytes)
    const path = `${this.#folder}/${hash}`
    // A crash can have cut a copy short.
    const stored = this.#onDisk.has(hash) && statSync(path, { throwIfNoEntry: false })?.size === bytes.length
    if (stored || this.#inMemory.has(hash)) return hash
    if (sensitive || this.#holdsSecret(bytes)) {
      this.#remember(hash, bytes)
      return hash
    }
    this.#write(path, bytes)
    this.#onDisk.add(hash)
    return hash
  }

  get(hash: string): Buffer | undefined {
    const bytes = this.#inMemory.get(hash) ?? this.#read(hash)
    return bytes && digest('sha256', bytes) === hash ? bytes : undefined
  }

  /** Takes off the disk whatever holds a value that has become known as a secret since it was stored. */
  async sweep(): Promise<void> {
    const pace = pacer()
    for (const name of namesIn(this.#folder)) {
      const bytes = this.#read(name)
      if (bytes && this.#holdsSecret(bytes)) {
        this.#remove(name)
        this.#remember(name, bytes)
      }
      await pace()
    }
  }

  keepOnly(hashes: ReadonlySet<string>): void {
    for (const name of [...namesIn(this.#folder), ...this.#onDisk]) if (!hashes.has(name)) this.#remove(name)
    for (const [hash, bytes] of this.#inMemory) {
      if (!hashes.has(hash) && this.#inMemory.delete(hash)) this.#memoryUsed -= bytes.length
    }
  }

  #holdsSecret(bytes: Buffer): boolean {
    // Without its zero bytes, a value in a UTF-16 file is found too.
    return this.#scrubber.find(bytes.toString().replaceAll('\0', '')).length > 0
  }

  #read(name: string): Buffer | undefined {
    try {
      return readFileSync(join(this.#folder, name))
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return undefined
      throw error
    }
  }

  #write(path: string, bytes: Buffer): void {
    try {
      writeFileSync(path, bytes, { mode: 0o600 })
    } catch (error) {
      if (!hasCode(error, 'ENOENT')) throw error
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
      writeFileSync(path, bytes, { mode: 0o600 })
    }
  }

  #remove(name: string): void {
    rmSync(join(this.#folder, name), { force: true })
    this.#onDisk.delete(name)
  }

  #remember(hash: string, bytes: Buffer): void {
    if (this.#memoryUsed + bytes.length > MAX_IN_MEMORY) return
    this.#inMemory.set(hash, bytes)
    this.#memoryUsed += bytes.length
  }
}
