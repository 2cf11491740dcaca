import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { workspace } from './workspace.ts'

/** The result of an undo that had nothing to do. */
export const NOTHING = { restored: [], conflicts: [], skipped: [] }

/** A project with these files, where `agent` runs a shell command inside a turn's checkpoint. */
export function setUp(files) {
  const space = workspace(files)
  const shell = (command) => execSync(command, { cwd: space.project, stdio: 'pipe' })
  const open = () => {
    const { cofre, project } = space.open()
    const { checkpoints } = project
    return {
      cofre,
      checkpoints,
      agent: (turnId, command, paths = 'all', sessionId = 's') =>
        checkpoints.track({ sessionId, turnId }, paths, async () => shell(command)),
      undo: (turns, choice, keep) => checkpoints.restore('s', turns, choice, keep),
      diff: (turnId, sessionId = 's') => checkpoints.diff({ sessionId, turnId }),
    }
  }
  return { space, shell, open, has: (path) => existsSync(join(space.project, path)), ...open() }
}
