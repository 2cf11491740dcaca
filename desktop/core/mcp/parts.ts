import type { Host, Place } from '../base/host.ts'
import type { Broker } from '../broker/broker.ts'
import type { Permissions } from '../permissions/permissions.ts'
import type { Sandbox } from '../sandbox/sandbox.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'

/** The parts of a project that its MCP servers use. */
export interface McpParts {
  host: Host
  place: Place
  secrets: ProjectSecrets
  permissions: Permissions
  sandbox: Sandbox
  broker: Broker
}
