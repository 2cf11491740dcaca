import type * as z from 'zod'
import type { CredentialRequest } from '../../../shared-schema/credentials.ts'
import type { EvidenceKind, Question } from '../../../shared-schema/session.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { ToolView } from '../../../shared-schema/tool-view.ts'
import type { ToolSpec } from '../models/model.ts'
import type { Effect, Ruling } from '../permissions/effects.ts'
import type { Call, FileChange } from '../permissions/gate.ts'
import type { SavedCredentials } from '../secrets/project-secrets.ts'
import type { Services } from './services.ts'

/** Both parts pass the scrubber on their way to the transcript. */
export interface ToolResult {
  /** For the model. */
  text: string
  /** For the model too: files that `saveImage` made. No scrubber reads them, so they must hold no value. */
  images?: string[]
  /** For the user. */
  view?: ToolView
  failed?: boolean
}

interface CallContext {
  callId: string
  /** `dir` is the session's own folder for files such as screenshots; it may not exist yet. */
  session: { id: string; dir: string }
  signal: AbortSignal
}

/** What a call can do once the gate has admitted it. */
export interface Running {
  /** What the gate decided about the declared effects. */
  ruling: Ruling
  /** The change that the user saw, checked again just now. Set for tools that have `change`. */
  change?: FileChange
  /** Streams output to the user, through the scrubber. */
  output(text: string): void
  progress(message: Localized): void
  /** Adds to the session's evidence: names only. */
  record(kind: EvidenceKind, names: string[]): void
  /** Sends an effect that came to light only while running through the gate. Throws unless allowed. */
  require(effect: Effect): Promise<void>
  /** Asks a yes-or-no question in every mode. Undefined once the call is stopped, or `signal` withdraws it. */
  ask(question: Question, signal?: AbortSignal): Promise<boolean | undefined>
  /** Tells the user, as a `notice` event. */
  notify(message: Localized): void
  /** Shows a card. The values go straight to `secrets/`; undefined means that the user cancelled. */
  showCard(request: CredentialRequest): Promise<SavedCredentials | undefined>
}

export type ToolContext<Uses extends keyof Services = never> = CallContext & Pick<Services, Uses>
export type RunContext<Uses extends keyof Services = never> = ToolContext<Uses> & Running

/** A tool never asks for permission: it declares its effects, and the gate decides. */
export interface Tool<Args = unknown, Uses extends keyof Services = keyof Services> {
  name: string
  description: string
  schema: z.ZodType<Args>
  uses: Uses[]
  /** Must not read or change what it declares: the gate has not ruled yet. */
  effects(args: Args, context: ToolContext<Uses>): Effect[] | Promise<Effect[]>
  /** Works out a write without making it, once the gate knows that the path is not refused. */
  change?(args: Args, context: ToolContext<Uses>): Promise<FileChange>
  /** The message of anything thrown goes to the model, so that it can mend its call. */
  run(args: Args, context: RunContext<Uses>): Promise<ToolResult>
}

export const defineTool = <Args, Uses extends keyof Services = never>(
  tool: Tool<Args, Uses>,
): Tool<Args, Uses> => tool

export interface BoundCall extends Call {
  run(running: Running): Promise<ToolResult>
}

/** A tool with its services in hand, which is all that the loop knows of it. */
export interface BoundTool extends Pick<Tool, 'name' | 'description' | 'schema'> {
  /** A JSON Schema to tell the model, where `schema` is not the whole of it. */
  parameters?: Record<string, unknown>
  /** What `specOf` would work out, where the build has already done so. */
  spec?: ToolSpec
  /** `args` must have passed `schema`. */
  call(args: unknown, context: CallContext): BoundCall
}

export function bindTool(tool: Tool, services: Services): BoundTool {
  const { name, description, schema, uses, change } = tool
  const named = Object.fromEntries(uses.map((use) => [use, services[use]])) as unknown as Services
  return {
    name,
    description,
    schema,
    call(args, callContext) {
      const context = { ...named, ...callContext }
      return {
        effects: () => tool.effects(args, context),
        change: change && (() => change(args, context)),
        run: (running) => tool.run(args, { ...context, ...running }),
      }
    },
  }
}
