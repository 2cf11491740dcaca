import type { Log } from '../base/log.ts'
import type { Turn } from '../checkpoints/checkpoints.ts'
import type { Model } from '../models/model.ts'
import type { Permissions } from '../permissions/permissions.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import type { SessionRun } from '../sessions/parts.ts'
import type { Toolbox } from './toolbox.ts'

/** All that the loop is given: its session, which takes its events, and its tools and model. */
export interface Run extends SessionRun {
  /** The project's folder. */
  root: string
  tools: Toolbox
  /** Asked before every request, so that a change in Settings applies at once. */
  model(): Promise<Model>
  permissions: Permissions
  secrets: Pick<ProjectSecrets, 'scrubber' | 'refresh' | 'warnings'>
  log: Log
  /** Set for a subagent. Its prompts show under `callId`, and `role` ends its system prompt. */
  subagent?: { callId: string; role: string }
  /** Runs before each request to the model. */
  beforeStep?(): Promise<void>
  /** Runs when the model is slow to reply, which leaves time to prepare for its commands. */
  whileWaiting(): void
  /**
   * Runs before each write or command: a dev server with real values must not load what the agent writes.
   * Gives a note for the model if it took those values away.
   */
  beforeChange(): Promise<string | undefined>
  /** Runs `work` inside a turn's checkpoint of these paths. */
  checkpoint<T>(turn: Turn, paths: string[] | 'all', work: () => Promise<T>): Promise<T>
}
