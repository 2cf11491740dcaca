import * as z from 'zod'
import type { Localized } from './text.ts'

/** Block, Always ask, and Treat as ordinary. */
export const RuleAction = z.enum(['block', 'ask', 'ordinary'])
export type RuleAction = z.infer<typeof RuleAction>

/** One command, with any of its subcommands and options: `docker compose down -v`. */
export const RulePattern = z.string().trim().min(1).max(200)

/** A row of the dangerous-command list. */
export interface RuleView {
  id: string
  pattern: string
  reason: Localized
  action: RuleAction
  /** The user added it. */
  custom: boolean
  /** Why it does nothing. */
  problem?: Localized
}

/** `rules.json` in the data folder: only what differs from the defaults, so that a release can add some. */
export const RuleChanges = z.object({
  version: z.literal(1),
  /** By the id of a default rule. */
  changed: z.record(z.string(), z.union([RuleAction, z.literal('removed')])),
  added: z.array(z.object({ id: z.string(), pattern: RulePattern, action: RuleAction })),
})
export type RuleChanges = z.infer<typeof RuleChanges>

/** `grants.json` in a project's data folder: what the user always allows there. */
export const Grants = z.object({ version: z.literal(1), grants: z.array(z.string()) })
export type Grants = z.infer<typeof Grants>
