import type { Effort } from '../../../shared-schema/providers.ts'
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

export interface Image {
  mimeType: string
  /** In base64. */
  data: string
}

export type Message =
  | { role: 'user'; text: string; images?: Image[] }
  | { role: 'assistant'; text: string; reasoning: Reasoning[]; calls: ToolCall[] }
  | { role: 'tool'; callId: string; text: string; failed: boolean; images?: Image[] }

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
  /** One that the model has. With none, its provider decides. */
  effort?: Effort
  /** Undefined for a model that is not in the catalogue. */
  takesImages?: boolean
}

export interface ModelRequest {
  system: string
  messages: readonly Message[]
  tools: readonly ToolSpec[]
  /** Lets a provider send the requests of one session to the same cache. */
  sessionId?: string
  signal: AbortSignal
  onText(text: string): void
  onReasoning?(): void
}

/** What is known once a reply has ended well. Its text went to `onText` as it came. */
export interface Reply {
  reasoning: Reasoning[]
  calls: ToolCall[]
  /** `cost` is in US dollars, where the price is known. */
  usage?: { input: number; cached: number; output: number; cost?: number }
  /** It hit the output limit. */
  cutOff: boolean
  /** The provider's word for why it refused or filtered the reply, which then has no calls. */
  refusal?: string
}

/** What can be done about a failed request: make it again, make it shorter, or tell the user. */
export type Remedy = 'retry' | 'reconnect' | 'compact' | 'none'

export class ModelError extends CofreError {
  readonly remedy: Remedy
  readonly retryAfterMs: number | undefined
  /** Set where the provider turned the request down with an HTTP status. */
  status: number | undefined

  constructor(text: Localized, remedy: Remedy, retryAfterMs?: number) {
    super(text)
    this.remedy = remedy
    this.retryAfterMs = retryAfterMs
  }
}

/** The parsed JSON, or the text itself if it is none. Blank text, as for a call with no arguments, is `{}`. */
export function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text.trim() || '{}')
  } catch {
    return text
  }
}

/** Providers refuse a history in which a call's arguments are not an object. */
export const argsObject = (args: unknown): object =>
  typeof args === 'object' && args !== null && !Array.isArray(args) ? args : {}
