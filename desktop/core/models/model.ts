import type { Echo } from '../../../shared-schema/session.ts'
import type { ModelEndpoint } from '../../../shared-schema/settings.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { CofreError } from '../base/errors.ts'

export interface ToolCall {
  callId: string
  tool: string
  /** The text as it came, where that is not JSON. */
  args: unknown
  echo?: Echo
}

export interface Reasoning {
  text: string
  echo?: Echo
}

export type Message =
  | { role: 'user'; text: string }
  | { role: 'assistant'; text: string; reasoning: Reasoning[]; calls: ToolCall[] }
  | { role: 'tool'; callId: string; text: string; failed: boolean }

export interface ToolSpec {
  name: string
  description: string
  parameters: object
}

export interface Connection extends ModelEndpoint {
  key: string | undefined
  /** Cofre's environment, for its proxy settings. */
  env: NodeJS.ProcessEnv
}

export interface Model extends Connection {
  model: string
  contextWindow: number
}

export interface ModelRequest {
  system: string
  messages: readonly Message[]
  tools: readonly ToolSpec[]
  signal: AbortSignal
  onText(text: string): void
  onReasoning?(): void
}

/** What is known once a reply has ended well. Its text went to `onText` as it came. */
export interface Reply {
  reasoning: Reasoning[]
  calls: ToolCall[]
  usage?: { input: number; cached: number; output: number }
  /** It hit the output limit. */
  cutOff: boolean
}

/** One provider's format. */
export interface Wire {
  headers(key: string | undefined): Record<string, string>
  send(model: Model, request: ModelRequest): Promise<Reply>
}

/** What can be done about a failed request: make it again, make it shorter, or tell the user. */
export type Remedy = 'retry' | 'reconnect' | 'compact' | 'none'

export class ModelError extends CofreError {
  readonly remedy: Remedy
  readonly retryAfterMs: number | undefined

  constructor(text: Localized, remedy: Remedy, retryAfterMs?: number) {
    super(text)
    this.remedy = remedy
    this.retryAfterMs = retryAfterMs
  }
}

export function parseArgs(text: string): unknown {
  try {
    return JSON.parse(text.trim() || '{}')
  } catch {
    return text
  }
}

/** Providers refuse a history in which a call's arguments are not an object. */
export const argsObject = (args: unknown): object =>
  typeof args === 'object' && args !== null && !Array.isArray(args) ? args : {}

/** A signature means nothing to another model, which may refuse the request for it. */
export const echoFor = (model: Model, echo: Echo | undefined) =>
  echo?.model === model.model ? echo.fields : undefined
