import * as z from 'zod'
import type { Localized } from './text.ts'

export interface DevServerStatus {
  /** `down`: its process lives, as a watcher does after a crash, but nothing listens. */
  phase: 'stopped' | 'starting' | 'running' | 'down' | 'failed'
  /** What runs, or what Start would run. Missing where the project has no script for it. */
  command?: string
  /** The project's own script, where `command` is another. */
  projectCommand?: string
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

/** `last`: what runs, or last came up. `project`: the project's own script. */
export const DevCommandChoice = z.object({ use: z.enum(['last', 'project']).default('last') })
export type DevCommand = z.infer<typeof DevCommandChoice>['use']

export const DevServerStart = DevCommandChoice.extend({
  values: z.enum(['stand-ins', 'real', 'real-kept']),
  /** The `id` of the preview that the user confirmed. Only a dangerous command needs it. */
  confirmed: z.string().optional(),
})

export const MAX_PROCESSES = 8

export const ProcessName = z.string().regex(/^[a-zA-Z0-9][\w-]{0,31}$/, 'Up to 32 letters, digits, - and _')
