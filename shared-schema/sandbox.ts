import * as z from 'zod'
import type { Localized } from './text.ts'

export type SandboxStatus = { backend: 'bubblewrap' | 'seatbelt' | 'none' } & (
  | { ready: true; version?: string; /** What this machine's sandbox does not cover. */ gaps: Localized[] }
  /** `fix` is what to type in a terminal. */
  | { ready: false; problem: Localized; fix?: string }
)

/** A file that a command made and Cofre took out of the project. */
export const MovedFile = z.object({ id: z.uuid(), path: z.string(), movedAt: z.iso.datetime() })
export type MovedFile = z.infer<typeof MovedFile>

export const CommandLine = z
  .string()
  .min(1)
  .max(30_000)
  .refine((text) => !text.includes('\0'), 'A command cannot hold a zero byte')

/** "Run it myself". `withEnv` puts the real values of `.env` in the command's environment. */
export const OutsideRequest = z.object({ command: CommandLine, withEnv: z.boolean().optional() })
export type OutsideRequest = z.infer<typeof OutsideRequest>

/** One line of the answer to "Run it myself". Only `scrubbed` may be passed on to the model. */
export type OutsideEvent = { type: 'output'; text: string } | OutsideExit
export type OutsideExit = { type: 'exit'; exitCode: number | null; scrubbed: string }
