import * as z from 'zod'
import type { Localized } from './text.ts'

export interface DevServerStatus {
  phase: 'stopped' | 'starting' | 'running' | 'failed'
  /** What runs, or what Start would run. Missing where the project has no script for it. */
  command?: string
  url?: string
  /** Why it failed, or why it cannot start. */
  problem?: Localized
  /** `real` lasts until the agent's next write or command; `real-kept`, for the session. */
  values: 'stand-ins' | 'real' | 'real-kept'
}

/** What Start would run. */
export interface DevServerPreview {
  command: string
  /** The package.json scripts that it runs. */
  scripts: { name: string; text: string }[]
  /** Why the user must confirm it first. */
  danger?: Localized
  /** Changes whenever the command or one of its scripts does. */
  id: string
}

export const DevServerStart = z.object({
  values: z.enum(['stand-ins', 'real', 'real-kept']),
  /** The `id` of the preview that the user confirmed. Only a dangerous command needs it. */
  confirmed: z.string().optional(),
})
