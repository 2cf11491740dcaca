// A server is also started from the app, and restarted by Cofre, where no tool call passes the gate.
import type { DevServerPreview } from '../../../../shared-schema/dev-server.ts'
import { digest } from '../../base/digest.ts'
import { CofreError } from '../../base/errors.ts'
import type { Permissions } from '../../permissions/permissions.ts'
import type { WorkbenchParts } from '../parts.ts'
import { notAllowed } from './messages.ts'

/** The ruling on a start. Its `id` changes with the command, and with the package.json scripts that it runs. */
export async function judgeStart(permissions: Permissions, command: string) {
  const ruling = await permissions.judge([{ kind: 'command', command, lasting: true }])
  return { ...ruling, id: digest(JSON.stringify([command, ruling.scripts]), 32) }
}

/** What the user is shown before a start. */
export async function previewStart(
  { permissions, secrets }: WorkbenchParts,
  command: string,
): Promise<DevServerPreview> {
  const { verdict, reason, scripts = [], id } = await judgeStart(permissions, command)
  await secrets.refresh()
  return {
    id,
    command: secrets.scrubber.scrub(command),
    scripts: scripts.map(({ name, text }) => ({ name, text: secrets.scrubber.scrub(text) })),
    danger: verdict === 'forced' ? reason : undefined,
  }
}

/** Throws for a refused command, and for a dangerous one unless `confirmed` is the id of what would run now. */
export async function requireAllowed(
  permissions: Permissions,
  { command, confirmed }: { command: string; confirmed?: string },
  name: string | undefined,
): Promise<void> {
  const { verdict, reason, id } = await judgeStart(permissions, command)
  if (verdict === 'deny' || (verdict === 'forced' && confirmed !== id))
    throw new CofreError(notAllowed(command, reason, name), { kind: 'conflict' })
}
