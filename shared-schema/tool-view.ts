import * as z from 'zod'
import { FieldOutcome } from './credentials.ts'
import { LoanUse } from './loans.ts'
import { Localized } from './text.ts'
import { Todo } from './todos.ts'

/** A change to one file. Each line of a hunk starts with ' ', '+' or '-'. */
export const FileDiff = z.object({
  path: z.string(),
  change: z.enum(['created', 'edited', 'deleted']),
  /** Empty for a file that is not text. */
  hunks: z.array(z.object({ oldStart: z.number(), newStart: z.number(), lines: z.array(z.string()) })),
  /** What the lines cannot show, such as a change of mode. */
  notes: z.array(Localized).optional(),
})
export type FileDiff = z.infer<typeof FileDiff>

/** What an approval prompt shows: exactly what will happen. */
export const Preview = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('diff'), diff: FileDiff }),
  z.object({ kind: z.literal('command'), command: z.string() }),
  z.object({
    kind: z.literal('action'),
    summary: Localized,
    detail: z.string().optional(),
    /** Several actions, one by one. `summary` names them all too. */
    steps: z.array(Localized).optional(),
  }),
])
export type Preview = z.infer<typeof Preview>

export const TestStep = z.object({ step: z.string(), passed: z.boolean(), detail: z.string().optional() })

/** A browser action that Cofre carried out, or tried to. */
export const SeenAction = z.object({ summary: Localized, done: z.boolean() })
export type SeenAction = z.infer<typeof SeenAction>

/** The part of a tool's result that is for the user. The model never receives it. */
export const ToolView = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('diff'), diff: FileDiff }),
  z.object({
    kind: z.literal('command'),
    command: z.string(),
    exitCode: z.number().nullable(),
    uses: z.array(LoanUse).optional(),
  }),
  z.object({
    kind: z.literal('credentials'),
    outcomes: z.array(FieldOutcome),
    warnings: z.array(Localized),
    file: z.string().optional(),
    /** The template that the names were added to. */
    template: z.string().optional(),
  }),
  z.object({ kind: z.literal('todos'), todos: z.array(Todo) }),
  /** `file` is a PNG in the session's folder. `withheld` says why it was not `shared` with the model. */
  z.object({
    kind: z.literal('screenshot'),
    file: z.string(),
    url: z.string(),
    shared: z.boolean().optional(),
    withheld: Localized.optional(),
  }),
  /** Reports stored by version 0.1.0 have none of the optional fields. */
  z.object({
    kind: z.literal('report'),
    passed: z.boolean(),
    /** Whether any page was opened. */
    opened: z.boolean().optional(),
    steps: z.array(TestStep.extend({ seen: z.array(SeenAction).optional() })),
    /** The actions that no step cites. */
    others: z.array(SeenAction).optional(),
  }),
])
export type ToolView = z.infer<typeof ToolView>
