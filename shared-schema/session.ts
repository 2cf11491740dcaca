import * as z from 'zod'
import { CredentialField } from './credentials.ts'
import { IMAGE_FILE, MAX_IMAGES } from './images.ts'
import { Localized } from './text.ts'
import { Preview, ToolView } from './tool-view.ts'
import { Mode } from './verdict.ts'

export const SESSION_FORMAT = 1

export const SessionId = z.uuid()

/** The first line of a session's log. */
export const SessionHeader = z.object({
  type: z.literal('session'),
  version: z.number().int(),
  id: SessionId,
  project: z.string(),
  createdAt: z.number(),
})
export type SessionHeader = z.infer<typeof SessionHeader>

const ToolStatus = z.enum(['ok', 'error', 'refused', 'declined', 'stopped'])

export const EvidenceKind = z.enum(['refused', 'hidden', 'scrubbed'])
export type EvidenceKind = z.infer<typeof EvidenceKind>

/** Fields that a model wants back unchanged, such as the signature of its reasoning. */
export const Echo = z.object({ model: z.string(), fields: z.record(z.string(), z.unknown()) })
export type Echo = z.infer<typeof Echo>

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape })

/** Every later line of a session's log. The chat, model requests and exports are folds over these. */
export const SessionEvent = z.discriminatedUnion('type', [
  /**
   * Starts a turn; `id` also names the turn's checkpoint. `removed` names the secrets taken out.
   * Each attachment is read by a tool call whose `replyId` is this `id`.
   */
  event('user', {
    id: z.string(),
    at: z.number(),
    text: z.string(),
    /** What the model reads in place of `text`, where that names one of the user's own commands. */
    expanded: z.string().optional(),
    attachments: z.array(z.object({ path: z.string() })),
    removed: z.array(z.string()),
    /** Files in the session's folder. */
    images: z.array(z.string()).optional(),
  }),
  /** A piece of a reply. The pieces, reasoning and calls of one model request share `replyId`. */
  event('text', { replyId: z.string(), text: z.string() }),
  event('reasoning', { replyId: z.string(), text: z.string(), echo: Echo.optional() }),
  event('tool_call', {
    replyId: z.string(),
    callId: z.string(),
    tool: z.string(),
    args: z.unknown(),
    echo: Echo.optional(),
  }),
  /** A request failed and is made again: what its reply had shown is void. */
  event('retry', { replyId: z.string(), attempt: z.number(), delayMs: z.number(), reason: Localized }),
  /** `cost` is in US dollars. It is absent where the model's price is not known. */
  event('usage', {
    model: z.string(),
    input: z.number(),
    cached: z.number(),
    output: z.number(),
    contextWindow: z.number(),
    /** A subagent's request, which costs but does not fill this session's context. */
    subagent: z.boolean().optional(),
    cost: z.number().optional(),
  }),
  /**
   * Pending until an `answered` has the same `id`. `grant` is what "always allow" would cover.
   * With `asksAuthor`, `allow` changes nothing: only `madeByCommand` in the answer does.
   * With `offersKeep`, only `keep` does.
   */
  event('approval', {
    id: z.string(),
    callId: z.string(),
    verdict: z.enum(['diff', 'ask', 'forced']),
    tool: z.string(),
    reason: Localized,
    preview: Preview,
    grant: z.array(z.string()).optional(),
    asksAuthor: z.boolean().optional(),
    offersKeep: z.boolean().optional(),
  }),
  /** Pending until an `answered` has the same `id`. */
  event('credentials', {
    id: z.string(),
    callId: z.string(),
    serviceName: z.string(),
    fields: z.array(CredentialField),
    alreadySet: z.array(z.string()),
    /** Absent for `.env`. */
    file: z.string().optional(),
  }),
  event('answered', {
    id: z.string(),
    outcome: z.enum(['allowed', 'declined', 'submitted', 'cancelled', 'expired', 'taken-over']),
  }),
  event('tool_output', { callId: z.string(), text: z.string() }),
  /** `text` is what the model is told. */
  event('tool_result', {
    callId: z.string(),
    tool: z.string(),
    status: ToolStatus,
    text: z.string(),
    /** Files in the session's folder, which the model gets with `text`. */
    images: z.array(z.string()).optional(),
    view: ToolView.optional(),
    /** The source file whose sealed name the call was refused over. The user may rename it. */
    sealedSource: z.string().optional(),
  }),
  /**
   * A command that the user runs outside the sandbox, each time that more is known of it. `callId` is that of
   * the agent's call which it replaces, or its own. `output` is the scrubbed copy, if the user shared it.
   */
  event('user_command', {
    callId: z.string(),
    command: z.string(),
    status: z.enum(['running', 'exited', 'stopped']),
    exitCode: z.number().nullable(),
    output: z.string().optional(),
  }),
  /** Names only: of tools and files refused, files hidden from a command, values scrubbed. */
  event('evidence', { kind: EvidenceKind, names: z.array(z.string()), reason: Localized.optional() }),
  event('notice', { message: Localized }),
  event('error', { message: Localized }),
  /** From here on the model gets `summary` in place of all but the last `kept` messages. */
  event('compaction', { summary: z.string(), kept: z.number(), cost: z.number().optional() }),
  /** Voids the turn with this id and all that came after it. */
  event('rewind', { turnId: z.string() }),
  event('title', { title: z.string() }),
  /** The agent is idle again. */
  event('done', { sessionId: z.string(), outcome: z.enum(['finished', 'stopped', 'failed']) }),
])
export type SessionEvent = z.infer<typeof SessionEvent>
export type EventOf<Type extends SessionEvent['type']> = Extract<SessionEvent, { type: Type }>

/** What is true of a session only while Cofre runs. */
export interface SessionState {
  running: boolean
  /** A prompt or a card waits for the user. */
  waiting: boolean
  mode: Mode
  /** Messages sent while the agent works. A `held` one outlasted a restart: only the user sends it. */
  queue: { id: string; text: string; held?: boolean; images?: string[] }[]
  /** What is under way besides a reply or a tool's output, such as starting the local platform. */
  activity?: Localized
  /** The command that the user runs themselves, until they close it. */
  userCommand?: { callId: string; command: string }
}

export interface SessionSummary {
  id: string
  title: string
  updatedAt: number
  running: boolean
  waiting: boolean
}

/** What Cofre asks the user in the middle of a tool call. It reaches them as a `forced` approval. */
export interface Question {
  question: Localized
  /** What each answer does. */
  reason: Localized
  detail?: string
  asksAuthor?: boolean
  offersKeep?: boolean
}

export const ApprovalAnswer = z.object({
  allow: z.boolean(),
  /** Told to the model along with a refusal. */
  note: z.string().max(10_000).optional(),
  /** "Always allow this in this project"; counts only where the prompt offered a `grant`. */
  always: z.boolean().optional(),
  /** Lets a paused command go on using a new secret file; counts only where the prompt has `asksAuthor`. */
  madeByCommand: z.boolean().optional(),
  /** Leaves new git hooks and settings in place; counts only where the prompt has `offersKeep`. */
  keep: z.boolean().optional(),
})
export type ApprovalAnswer = z.infer<typeof ApprovalAnswer>

export const NewMessage = z
  .object({
    text: z.string().trim().max(500_000),
    images: z.array(z.string().regex(IMAGE_FILE)).max(MAX_IMAGES).optional(),
  })
  .refine(({ text, images }) => text || images?.length, { path: ['text'], error: 'Must not be empty' })

export const ModeChange = Mode.partial()
