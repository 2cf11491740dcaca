import type { Broker } from '../broker/broker.ts'
import type { FileIndex } from '../files/file-index.ts'
import type { Permissions } from '../permissions/permissions.ts'
import type { Sandbox } from '../sandbox/sandbox.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'

/** The parts of a project that its workbench uses. */
export interface WorkbenchParts {
  files: FileIndex
  sandbox: Sandbox
  broker: Broker
  secrets: ProjectSecrets
  permissions: Permissions
  /** Starts the local platform if these dotenv names point to it. */
  startPlatformFor(names: string[]): Promise<void>
  /** Whether a write or command of the agent's is under way. */
  agentIsChanging(): boolean
}
