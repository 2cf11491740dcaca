import { randomUUID } from 'node:crypto'
import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import * as z from 'zod'
import { MovedFile } from '../../../shared-schema/sandbox.ts'
import { CofreError, hasCode } from '../base/errors.ts'
import { reopen } from '../base/folders.ts'
import { readSmall, realPathOf, statOf } from '../base/fs.ts'
import type { Host, Place } from '../base/host.ts'
import { JsonStore } from '../base/json-store.ts'

const Moved = z.object({ version: z.literal(1), files: z.array(MovedFile) })

const GIT_SETTINGS = /(^|\/)\.git\/(.+\/)?config(\.worktree)?$/

function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true })
  reopen(dirname(from))
  try {
    renameSync(from, to)
  } catch (error) {
    if (!hasCode(error, 'EXDEV')) throw error
    cpSync(from, to, { recursive: true, verbatimSymlinks: true })
    rmSync(from, { recursive: true })
  }
}

/** Files that commands made and that would take effect outside the sandbox, kept until the user decides. */
export class MovedAside {
  readonly #host: Host
  readonly #place: Place
  readonly #folder: string
  readonly #store: JsonStore<z.infer<typeof Moved>>

  constructor(host: Host, place: Place) {
    this.#host = host
    this.#place = place
    this.#folder = join(place.dataDir, 'sandbox', 'moved')
    this.#store = new JsonStore(`${this.#folder}.json`, Moved, { version: 1, files: [] })
  }

  list(): MovedFile[] {
    return this.#store.read().files
  }

  /** Whether this very file was moved aside before, from this place. */
  holds(path: string): boolean {
    const same = (id: string) => readSmall(join(this.#folder, id)) === readSmall(join(this.#place.root, path))
    return this.list().some((file) => file.path === path && same(file.id))
  }

  /** Takes an absolute path out of the project, and gives the path that the user knows it by. */
  take(absolute: string): string {
    const file = {
      id: randomUUID(),
      path: relative(this.#place.root, absolute),
      movedAt: new Date().toISOString(),
    }
    this.#change((files) => [file, ...files])
    move(absolute, join(this.#folder, file.id))
    return file.path
  }

  restore(id: string): void {
    const { path } = this.#find(id)
    const target = join(this.#place.root, path)
    let folder = dirname(target)
    while (!statOf(folder)) folder = dirname(folder)
    const isReal = realPathOf(folder) === folder
    // Git's settings left their plain lines behind. Those may have changed since, so they are set aside in turn.
    if (isReal && GIT_SETTINGS.test(path) && statOf(target)?.isFile()) this.take(target)
    if (statOf(target) || !isReal) {
      throw new CofreError(
        {
          en: `Something else is now at ${path}, so it was not restored. Move that first.`,
          pt: `Já existe outra coisa em ${path}, então ele não foi restaurado. Mova-a primeiro.`,
        },
        { kind: 'conflict' },
      )
    }
    move(join(this.#folder, id), target)
    this.discard(id)
  }

  discard(id: string): void {
    rmSync(join(this.#folder, this.#find(id).id), { recursive: true, force: true })
    this.#change((files) => files.filter((file) => file.id !== id))
  }

  #find(id: string): MovedFile {
    const found = this.list().find((file) => file.id === id)
    if (found) return found
    throw new CofreError(
      { en: 'That file is no longer set aside.', pt: 'Esse arquivo não está mais separado.' },
      { kind: 'not-found' },
    )
  }

  #change(change: (files: MovedFile[]) => MovedFile[]): void {
    this.#store.update(({ version, files }) => ({ version, files: change(files) }))
    this.#host.events.emit({ type: 'changed', topic: 'rules', projectId: this.#place.id })
  }
}
