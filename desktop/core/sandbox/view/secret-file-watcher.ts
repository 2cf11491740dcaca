import { watch } from 'node:fs'
import { basename, dirname } from 'node:path'
import { statOf } from '../../base/fs.ts'
import type { CommandLock } from '../../base/save-lock.ts'
import type { Inventory, SensitiveFile } from '../../files/file-index.ts'
import type { Parts } from '../parts.ts'
import type { Prepared } from '../prepare.ts'
import type { MountHelper } from '../process/mount-helper.ts'
import { LiveCovers } from './live-covers.ts'
import { hides, maskOf } from './masks.ts'
import type { NewFiles } from './new-files.ts'
import { hiddenNote } from './questions.ts'

/** Polling finds the changes that raise no event: those in dependency folders, and on disks that cannot be watched. */
const POLL_MS = 250
/** How often covers are laid while files keep changing under them, before the command goes on regardless. */
const ROUNDS = 20

export interface WatchedCommand {
  prepared: Prepared
  newFiles: NewFiles
  lock: CommandLock
  helper: MountHelper | undefined
  /** A dev server, which reads its dotenv files once, and is started again when it is ended. */
  lasting: boolean
  madeByCommand(paths: string[]): Promise<boolean>
  /** `covered` says that no secret is in view, so the command may have time to clean up. */
  end(state: 'covered' | 'exposed'): void
}

/**
 * Keeps one running command's covers true: freeze, let Cofre save or the user answer, cover, thaw.
 * Where there is no mount helper, the command is ended instead.
 */
export class SecretFileWatcher {
  readonly notes: string[] = []
  readonly #parts: Parts
  readonly #command: WatchedCommand
  readonly #covers: LiveCovers
  readonly #stops: (() => void)[] = []
  /** The files that have needed a cover since the command last ran. */
  #changed: SensitiveFile[] = []
  #seen: Inventory
  #checking: Promise<void> | undefined
  #again = false
  #closed = false

  constructor(parts: Parts, command: WatchedCommand) {
    this.#parts = parts
    this.#command = command
    this.#covers = new LiveCovers(command.prepared, parts.scratch, command.helper)
    this.#seen = command.prepared.inventory
  }

  /** Lays the first covers. The command must not start before this settles. */
  async start(): Promise<void> {
    const { helper, prepared } = this.#command
    if (helper) {
      const allFound = await helper.mount(prepared.later.mounts, prepared.later.pinned)
      const changed = (await this.#look({ paused: true })) || this.#covers.gitFilesChanged
      if (changed || !allFound) await this.#cover()
      this.#changed = []
    }
    for (const index of this.#parts.scope.indexes) this.#stops.push(index.changed.on(this.#check))
    this.#watch(this.#parts.saveLock.folder, (name) => name.endsWith('.save'))
    const others = [...this.#covers.gitFiles, ...prepared.masks.filter(({ file }) => file.target)]
    for (const [folder, files] of Map.groupBy(others, ({ path }) => dirname(path))) {
      this.#watch(folder, (name) => files.some(({ path }) => basename(path) === name))
    }
    const timer = setInterval(this.#check, POLL_MS)
    this.#stops.push(() => clearInterval(timer))
    this.#check()
  }

  /** Settles once the changes made so far have been acted on. */
  async checked(): Promise<void> {
    if (!this.#closed) this.#check()
    await this.#checking
  }

  async close(): Promise<void> {
    this.#closed = true
    for (const stop of this.#stops) stop()
    await this.#checking
  }

  #watch(folder: string, matters: (name: string) => boolean): void {
    try {
      const watcher = watch(folder, (_event, name) => matters(name ?? '') && this.#check())
      watcher.on('error', this.#check)
      this.#stops.push(() => watcher.close())
    } catch {
      // With no watch to be had, the poll finds it.
    }
  }

  readonly #check = (): void => {
    this.#again = true
    this.#checking ??= (async () => {
      do {
        this.#again = false
        await this.#update().catch(() => this.#command.end('exposed'))
      } while (this.#again && !this.#closed)
      this.#checking = undefined
    })()
  }

  async #update(): Promise<void> {
    const { helper, lasting, newFiles, prepared, end } = this.#command
    const { saving } = this.#parts.saveLock
    if (saving && (lasting || !helper)) end('covered')
    const stale = (await this.#look({ paused: false })) || this.#covers.gitFilesChanged
    if (this.#closed) return
    const exposed = stale && (newFiles.undecided || this.#covers.missing(newFiles.masks()).length > 0)
    if (helper && (exposed || (saving && !lasting))) await this.#pauseAndCover(helper)
    else if (exposed) {
      await newFiles.decide(async () => false)
      if (this.#covers.missing(newFiles.masks()).length) end('exposed')
    }
    const { rules } = prepared
    const isLoaded = (file: SensitiveFile) =>
      file.kind === 'dotenv' && (rules.access === 'real' || hides(maskOf(file, rules)))
    if (this.#changed.splice(0).some(isLoaded) && lasting) end('covered')
  }

  async #pauseAndCover(helper: MountHelper): Promise<void> {
    const { lock, lasting, newFiles, madeByCommand, end } = this.#command
    const alive = await helper.freeze()
    await this.#look({ paused: false })
    // A frozen command reads nothing, so saves need not wait for it, or for the user's answer.
    if (!lasting) lock.release()
    const hidden = await newFiles.decide(async (paths) => alive && madeByCommand(paths))
    if (!lasting) await lock.acquire()
    if (alive && hidden.length) this.notes.push(hiddenNote(hidden.map(({ path }) => path)))
    const laid = await this.#cover()
    const secrets = laid.flatMap((path) => statOf(path) ?? [])
    if (helper.readsAny(secrets)) end('exposed')
    else await helper.thaw()
  }

  /** Lays covers until none is missing, while the command cannot run. Gives the paths that were newly hidden. */
  async #cover(): Promise<string[]> {
    const { newFiles } = this.#command
    const hidden: string[] = []
    for (let round = 0; round < ROUNDS; round++) {
      const changed = await this.#look({ paused: true })
      if (changed || this.#changed.length) await this.#parts.secrets.refresh()
      const masks = newFiles.masks()
      const missing = this.#covers.missing(masks)
      // A cover that is still missing though nothing changed is for a path that the sandbox does not show.
      if (!missing.length || (round > 0 && !changed)) break
      await this.#covers.lay(missing)
      const paths = new Set(missing.map(({ path }) => path))
      hidden.push(...masks.filter((mask) => hides(mask) && paths.has(mask.path)).map(({ path }) => path))
    }
    return hidden
  }

  /** Tells whether the list of sensitive files has changed. */
  async #look(state: { paused: boolean }): Promise<boolean> {
    const now = await this.#parts.scope.inventory()
    if (now === this.#seen) return false
    this.#seen = now
    this.#changed.push(...this.#command.newFiles.sort(now, state))
    return true
  }
}
