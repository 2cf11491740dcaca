import { join } from 'node:path'
import type { Host, Place } from '../base/host.ts'
import type { SaveLock } from '../base/save-lock.ts'
import { Scratch } from '../base/scratch.ts'
import { BuildOutput } from '../files/build-output.ts'
import type { FileIndex } from '../files/file-index.ts'
import { MovedAside } from '../files/moved-aside.ts'
import { ChangedFiles } from '../git/changed-files.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import { Spares } from './process/spares.ts'
import { Spawner } from './process/spawn.ts'
import { machineFor } from './system/machine.ts'
import { Scope } from './view/scope.ts'

/** What all the commands of one project share. */
export type Parts = ReturnType<typeof openParts>

export function openParts(
  host: Host,
  place: Place,
  files: FileIndex,
  secrets: ProjectSecrets,
  saveLock: SaveLock,
) {
  const folder = join(place.dataDir, 'sandbox')
  const scope = new Scope(host, place.root, files)
  const scratch = new Scratch(join(folder, 'scratch'))
  const [spares, spawner] = [new Spares(), new Spawner(scratch)]
  return {
    host,
    place,
    secrets,
    saveLock,
    scope,
    scratch,
    spares,
    spawner,
    changedFiles: new ChangedFiles(host),
    machine: machineFor(host, place.root),
    buildOutput: new BuildOutput(join(folder, 'harmless.json')),
    movedAside: new MovedAside(host, place),
    async close(): Promise<void> {
      scope.close()
      await spares.close()
      await spawner.close()
      await scratch.clear()
    },
  }
}
