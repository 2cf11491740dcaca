import { join } from 'node:path'
import type { Host, Place } from '../base/host.ts'
import type { FileIndex } from '../files/file-index.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import { ChangedSource } from './git/index-checks.ts'
import { Spares } from './process/spares.ts'
import type { SaveLock } from './save-lock.ts'
import { Scratch } from './scratch.ts'
import { type Machine, machineFor } from './system/machine.ts'
import { BuildOutput } from './view/build-output.ts'
import { MovedAside } from './view/moved-aside.ts'
import { Scope } from './view/scope.ts'

/** What all the commands of one project share. */
export class Parts {
  readonly host: Host
  readonly place: Place
  readonly secrets: ProjectSecrets
  readonly saveLock: SaveLock
  readonly scope: Scope
  readonly scratch: Scratch
  readonly spares = new Spares()
  readonly changedSource: ChangedSource
  readonly buildOutput: BuildOutput
  readonly movedAside: MovedAside
  readonly machine: () => Promise<Machine>

  constructor(host: Host, place: Place, files: FileIndex, secrets: ProjectSecrets, saveLock: SaveLock) {
    const folder = join(place.dataDir, 'sandbox')
    this.host = host
    this.place = place
    this.secrets = secrets
    this.saveLock = saveLock
    this.scope = new Scope(host, place.root, files)
    this.scratch = new Scratch(join(folder, 'scratch'))
    this.changedSource = new ChangedSource(host)
    this.machine = machineFor(host, place.root)
    this.buildOutput = new BuildOutput(join(folder, 'harmless.json'))
    this.movedAside = new MovedAside(host, place)
  }

  async close(): Promise<void> {
    this.scope.close()
    await this.spares.close()
    await this.scratch.clear()
  }
}
