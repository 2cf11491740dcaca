import { join } from 'node:path'
import type { Host, Place } from '../base/host.ts'
import { SaveLock } from '../base/save-lock.ts'
import type { FileIndex } from '../files/file-index.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import type { Parts } from './parts.ts'
import type { SandboxExit, SandboxProcess, SandboxRequest } from './request.ts'

export type { SandboxExit, SandboxProcess, SandboxRequest }

/** Runs commands in one project, where they cannot see its secrets. */
export class Sandbox {
  readonly #saveLock: SaveLock
  readonly #makeParts: () => Promise<Parts>
  readonly #runs = new Set<Promise<SandboxProcess>>()
  #parts: Promise<Parts> | undefined

  constructor(host: Host, place: Place, files: FileIndex, secrets: ProjectSecrets) {
    this.#saveLock = new SaveLock(join(place.dataDir, 'sandbox', 'turns'))
    this.#makeParts = async () =>
      (await import('./parts.ts')).openParts(host, place, files, secrets, this.#saveLock)
  }

  /** Does ahead of time what the first command would wait for. It changes nothing in the project. */
  async prepare(signal: AbortSignal): Promise<void> {
    const { parts } = await this.#load()
    const [pipe] = await Promise.all([parts.scratch.pipe(), parts.machine(signal)])
    pipe.release()
  }

  /** Waits while a save is under way. Throws, naming what to install, where there is no sandbox. */
  start(request: SandboxRequest): Promise<SandboxProcess> {
    const run = this.#start(request)
    const forget = () => this.#runs.delete(run)
    this.#runs.add(run)
    run.then(({ exited }) => exited).then(forget, forget)
    return run
  }

  /**
   * Pauses the project's commands, those of other Cofre processes too, and starts none until `save` is over.
   * One that cannot be given new covers, and a dev server, ends as `secrets-changed`.
   */
  quiesce<T>(save: () => Promise<T>): Promise<T> {
    return this.#saveLock.save(save)
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#runs].map(async (run) => (await run).stop()))
    await (await this.#parts)?.close()
  }

  async #start(request: SandboxRequest): Promise<SandboxProcess> {
    const { parts, backend, startRun } = await this.#load()
    return startRun(parts, backend, request)
  }

  async #load() {
    const [{ requireBackend }, { startRun }, parts] = await Promise.all([
      import('./process/status.ts'),
      import('./run.ts'),
      (this.#parts ??= this.#makeParts()),
    ])
    return { parts, startRun, backend: await requireBackend(parts.host, parts.place.root) }
  }
}
