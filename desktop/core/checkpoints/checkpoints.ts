import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { ChangedByCommands, Restored } from '../../../shared-schema/checkpoints.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { FileDiff } from '../../../shared-schema/tool-view.ts'
import type { Host, Place } from '../base/host.ts'
import { Queue } from '../base/queue.ts'
import type { FileIndex } from '../files/file-index.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import type { Change, Entry } from './entry.ts'
import type { Recorder } from './recorder.ts'
import type { Turn } from './store.ts'

export type { Turn }

/** What each turn changed in the project's files, and the way back. */
export class Checkpoints {
  readonly #host: Host
  readonly #place: Place
  readonly #files: FileIndex
  readonly #secrets: ProjectSecrets
  readonly #queue = new Queue()
  #recorder: Recorder | undefined
  #tracking = 0

  constructor(host: Host, place: Place, files: FileIndex, secrets: ProjectSecrets) {
    this.#host = host
    this.#place = place
    this.#files = files
    this.#secrets = secrets
  }

  /** Whether the agent is writing a file or running an approved command at this moment. */
  get busy(): boolean {
    return this.#tracking > 0
  }

  /** Copies the project ahead of time, so that the first command need not wait for that. */
  async prepare(signal?: AbortSignal): Promise<void> {
    // An aborted scan would lose the changes of a tool that is running.
    await this.#use(async (recorder) => this.busy || recorder.update('all', { signal }))
  }

  /** Runs a tool and records what it changes: in `paths` (relative or absolute), or anywhere. */
  async track<T>(turn: Turn, paths: string[] | 'all', run: () => Promise<T>): Promise<T> {
    this.#tracking++
    try {
      const tool = await this.#use((recorder) => recorder.begin(turn, paths))
      try {
        return await run()
      } finally {
        await this.#use((recorder) => recorder.end(tool))
      }
    } finally {
      this.#tracking--
    }
  }

  /** A turn's whole diff, scrubbed. */
  diff({ sessionId, turnId }: Turn): Promise<FileDiff[]> {
    return this.#use(async (recorder) => {
      const { diffOf } = await import('./turn-diff.ts')
      return diffOf(
        recorder,
        this.#secrets.scrubber,
        (await recorder.open()).changes(sessionId, [turnId]).own,
      )
    })
  }

  /** What changed while these turns' commands ran, new files and build output last. Any may be the user's doing. */
  changedByCommands(sessionId: string, turnIds: string[]): Promise<ChangedByCommands> {
    return this.#use(async (recorder) => {
      const { toUndo } = await import('./restore.ts')
      const isFile = (entry?: Entry) => entry?.type === 'file' || entry?.type === 'link'
      const rank = ({ output, before }: Change) => (output ? 2 : before ? 0 : 1)
      const changes = toUndo((await recorder.open()).changes(sessionId, turnIds).own, [])
        .filter(({ byCommand, before, after }) => byCommand && (isFile(before) || isFile(after)))
        .sort((a, b) => rank(a) - rank(b))
      return {
        byCommands: changes.map(({ path }) => path),
        deleted: changes.flatMap(({ path, after }) => (after ? [] : path)),
      }
    })
  }

  /**
   * Undoes these turns, except in the files to `keep`. `conflicts` is the user's choice about the files
   * that they have changed since.
   */
  restore(
    sessionId: string,
    turnIds: string[],
    conflicts?: 'keep' | 'overwrite',
    keep: string[] = [],
  ): Promise<Restored> {
    return this.#use(async (recorder) => {
      const [{ restore, toUndo }, { keepIgnored }] = await Promise.all([
        import('./restore.ts'),
        import('./keep-ignored.ts'),
      ])
      const { root } = this.#place
      const changes = (await recorder.open()).changes(sessionId, turnIds)
      const net = toUndo(changes.own, keep)
      const ignoreAgain = keepIgnored(
        this.#host,
        root,
        await this.#files.current(),
        net.map(({ path }) => path),
      )
      let notices: Localized[] = []
      const result = await restore(root, recorder, changes, net, conflicts).finally(async () => {
        notices = await ignoreAgain()
      })
      return notices.length ? { ...result, notices } : result
    })
  }

  /** Drops the checkpoints of a deleted session. */
  async forget(sessionId: string): Promise<void> {
    if (this.#exists()) await this.#use(async (recorder) => (await recorder.open()).forget(sessionId))
  }

  /** Runs after a save: a value that has just become a secret may be in a stored copy of some file. */
  async dropSecrets(): Promise<void> {
    if (this.#exists()) await this.#use(async (recorder) => recorder.sweepSecrets(await recorder.open()))
  }

  #exists(): boolean {
    return existsSync(join(this.#place.dataDir, 'checkpoints'))
  }

  #use<T>(job: (recorder: Recorder) => Promise<T>): Promise<T> {
    return this.#queue.run(async () => {
      if (!this.#recorder) {
        const { Recorder } = await import('./recorder.ts')
        this.#recorder = new Recorder(this.#host, this.#place, this.#files, this.#secrets)
      }
      return job(this.#recorder)
    })
  }
}
