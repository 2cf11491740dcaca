import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { CofreError } from './errors.ts'
import { namesIn } from './folders.ts'
import { holdersOf } from './lock.ts'
import { ownedName } from './owner.ts'

const PATIENCE_MS = 30_000
const POLL_MS = 5

type Kind = 'run' | 'save'

/** Held whenever a command can run. */
export interface CommandLock {
  /** Waits for any save to end. */
  acquire(): Promise<void>
  release(): void
}

/**
 * Keeps a project's commands and its saves apart, across Cofre processes. It is a lock with two kinds of
 * marker: any number of one kind can hold it, and a command gives way to a save.
 */
export class SaveLock {
  readonly folder: string

  constructor(folder: string) {
    this.folder = folder
  }

  get saving(): boolean {
    return this.#any('save')
  }

  forCommand(): CommandLock {
    let leave: (() => void) | undefined
    const release = () => (leave = void leave?.())
    const acquire = async () => {
      while (!leave) {
        leave = this.#mark('run')
        if (!this.saving) return
        release()
        await this.#waitOut('save', {
          en: 'Another Cofre is still saving credentials in this project. Try again when it has finished.',
          pt: 'Outro Cofre ainda está salvando credenciais neste projeto. Tente de novo quando ele terminar.',
        })
      }
    }
    return { acquire, release }
  }

  /** Every running command sees the marker, and releases its lock once it is frozen or has ended. */
  async save<T>(save: () => Promise<T>): Promise<T> {
    const leave = this.#mark('save')
    try {
      await this.#waitOut('run', {
        en: 'Nothing was saved: a command that another Cofre runs in this project did not stop. Resume or close that Cofre, then try again.',
        pt: 'Nada foi salvo: um comando de outro Cofre neste projeto não parou. Retome ou feche esse Cofre e tente de novo.',
      })
      return await save()
    } finally {
      leave()
    }
  }

  #mark(kind: Kind): () => void {
    const path = join(this.folder, `${ownedName()}.${kind}`)
    mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    writeFileSync(path, '')
    return () => rmSync(path, { force: true })
  }

  #any(kind: Kind): boolean {
    // Running commands ask often, and telling whether a marker's process lives costs a read of /proc.
    const isMarked = (names: string[]) => names.some((name) => name.endsWith(kind))
    return isMarked(namesIn(this.folder)) && isMarked(holdersOf(this.folder))
  }

  async #waitOut(kind: Kind, complaint: CofreError['text']): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS
    while (this.#any(kind)) {
      if (Date.now() > deadline) throw new CofreError(complaint, { kind: 'conflict' })
      await sleep(POLL_MS)
    }
  }
}
