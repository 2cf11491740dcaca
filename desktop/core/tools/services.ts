import type { Host, Place } from '../base/host.ts'
import type { Broker } from '../broker/broker.ts'
import type { FileIndex } from '../files/file-index.ts'
import type { Permissions } from '../permissions/permissions.ts'
import type { Platform } from '../platform/platform.ts'
import type { Sandbox } from '../sandbox/sandbox.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import type { Workbench } from '../workbench/workbench.ts'

/** What a tool can name in `uses`. It is given those and no others. */
export interface Services {
  host: Host
  place: Place
  files: FileIndex
  secrets: ProjectSecrets
  permissions: Permissions
  sandbox: Sandbox
  broker: Broker
  platform: Platform
  workbench: Workbench
}
