import type { EventOf, EvidenceKind } from '../../../shared-schema/session.ts'
import type { Localized } from '../../../shared-schema/text.ts'

export type Prompt = EventOf<'approval'> | EventOf<'credentials'>

interface UserItem {
  kind: 'user'
  turnId: string
  text: string
  removed: string[]
  images?: string[]
}

export interface ToolItem {
  kind: 'tool'
  tool: string
  args: unknown
  /** The end of what the tool has printed so far. */
  output: string
  /** What waits for the user now. */
  prompt?: Prompt
  /** The latest approval that was answered. */
  asked?: EventOf<'approval'>
  /** What became of the latest prompt. */
  answer?: EventOf<'answered'>['outcome']
  /** The user ran this command themselves, outside the sandbox. */
  byUser?: EventOf<'user_command'>
  result?: Pick<EventOf<'tool_result'>, 'status' | 'text' | 'images' | 'view' | 'sealedSource'> & {
    refusal?: Localized
  }
}

/** Closes a turn that was stopped, or that may have changed files. */
interface TurnEndItem {
  kind: 'turn-end'
  turnId: string
  stopped: boolean
  changed: boolean
}

export type ItemBody =
  | UserItem
  | ToolItem
  | TurnEndItem
  | { kind: 'text'; text: string }
  | { kind: 'reasoning'; text: string }
  | { kind: 'retry'; attempt: number; delayMs: number; reason: Localized }
  | { kind: 'notice'; message: Localized }
  | { kind: 'error'; message: Localized }
  | { kind: 'compaction'; summary: string }

/** One row of the chat. A change makes a new object with the same `key`. */
export type Item = ItemBody & { key: number; replyId?: string }
export type ItemOf<Kind extends Item['kind']> = Extract<Item, { kind: Kind }>

export interface Evidence {
  kind: EvidenceKind
  name: string
  count: number
  reason?: Localized
}

export interface Usage {
  input: number
  cached: number
  output: number
  /** In US dollars, of the requests whose price is known; `unpriced` counts the others. */
  cost: number
  unpriced: number
  /** Unknown until the first request, and again after a compaction or a rewind. */
  context?: { used: number; size: number }
}

export const isWaiting = (item: Item): item is ItemOf<'tool'> & { prompt: Prompt } =>
  item.kind === 'tool' && item.prompt !== undefined
