import type { Restored } from '../../../shared-schema/checkpoints.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { Mode } from '../../../shared-schema/verdict.ts'
import type { Host, Place } from '../base/host.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import type { Message } from './message-queue.ts'
import type { Prompts } from './prompts.ts'
import type { Transcript } from './transcript.ts'

/** What a session gives the agent, from a message until it is idle again. */
export interface SessionRun {
  session: { id: string; dir: string; transcript: Transcript; prompts: Prompts; readonly mode: Mode }
  /** Aborted by Stop. */
  signal: AbortSignal
  /** The user's next message, already scrubbed. */
  takeQueued(): Message | undefined
  setActivity(activity: Localized | undefined): void
}

/** What a project's sessions are given. */
export interface SessionParts {
  host: Host
  place: Place
  secrets: ProjectSecrets
  agent: {
    /** Throws if no model is set up. It reads the model's key, so the scrubber then knows it. */
    requireModel(): Promise<unknown>
    run(run: SessionRun): Promise<void>
    compact(run: SessionRun): Promise<void>
    /** Runs when a session goes idle. */
    afterRun(sessionId: string): Promise<void>
  }
  checkpoints: {
    restore(
      sessionId: string,
      turns: string[],
      conflicts?: 'keep' | 'overwrite',
      keep?: string[],
    ): Promise<Restored>
    forget(sessionId: string): Promise<void>
  }
}
