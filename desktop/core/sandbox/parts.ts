import { join } from 'node:path'
import type { Host, Place } from '../base/host.ts'
import type { FileIndex } from '../files/file-index.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import { GitIndexes } from './git-index.ts'
import { GitMarks } from './git-marks.ts'
import { Shells } from './process/shells.ts'
import type { SaveLock } from './save-lock.ts'
import { Scratch } from './scratch.ts'
import { type Machine, surveyMachine } from './surroundings.ts'
import { BuildOutput } from './view/build-output.ts'
import { MovedAside } from './view/moved-aside.ts'
import { Scope } from './view/scope.ts'

const MACHINE_MS = 10_000

/** What all the commands of one project share. */
export class Parts {
  readonly host: Host
  readonly place: Place
  readonly secrets: ProjectSecrets
  readonly saveLock: SaveLock
  readonly scope: Scope
  readonly scratch: Scratch
  readonly shells: Shells
  readonly indexes: GitIndexes
  readonly marks: GitMarks
  readonly buildOutput: BuildOutput
  readonly movedAside: MovedAside
  #machine: { at: number; found: Machine } | undefined

  constructor(host: Host, place: Place, files: FileIndex, secrets: ProjectSecrets, saveLock: SaveLock) {
    const folder = join(place.dataDir, 'sandbox')
    this.host = host
    this.place = place
    this.secrets = secrets
    this.saveLock = saveLock
    this.scope = new Scope(host, place.root, files)
    this.scratch = new Scratch(join(folder, 'scratch'))
    this.shells = new Shells(this.scratch)
    this.indexes = new GitIndexes(host, this.scratch)
    this.marks = new GitMarks(host, this.indexes, join(folder, 'marks'))
    this.buildOutput = new BuildOutput(join(folder, 'harmless.json'))
    this.movedAside = new MovedAside(host, place)
  }

  async machine(): Promise<Machine> {
    if (!this.#machine || Date.now() - this.#machine.at > MACHINE_MS) {
      this.#machine = { found: await surveyMachine(this.host, this.place.root), at: Date.now() }
    }
    return this.#machine.found
  }

  async close(): Promise<void> {
    this.scope.close()
    await this.shells.close()
    await this.scratch.clear()
  }
}
