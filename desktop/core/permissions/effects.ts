import type { Localized } from '../../../shared-schema/text.ts'
import type { Preview } from '../../../shared-schema/tool-view.ts'
import type { Judgement } from '../../../shared-schema/verdict.ts'

/** What a tool is about to do. Paths are as the model gave them. */
export type Effect =
  /** Reads a file, or lists or searches a folder. */
  | { kind: 'read'; path: string }
  /** Writes text, shown as a diff. */
  | { kind: 'write'; path: string }
  | { kind: 'delete'; path: string }
  | { kind: 'move'; from: string; to: string }
  /** `lasting` marks a command that stays running: never `auto`. */
  | { kind: 'command'; command: string; lasting?: boolean }
  /** Anything else with consequences, such as a click in the browser. The tool names its tier. */
  | {
      kind: 'action'
      verdict: 'auto' | 'ask' | 'forced'
      summary: Localized
      reason: Localized
      detail?: string
      /** `reads` changes nothing, so plan mode allows it. `project` may change any file, as a command may. */
      reach?: 'reads' | 'project'
      /** A yes to this `ask` holds for the rest of the session. */
      askOnce?: boolean
    }

export interface Ruling extends Judgement {
  /** What "always allow this in this project" would cover. Only an `ask` has it. */
  grant?: string[]
  /** The user has already allowed all of `grant`. The verdict stays `ask`, but nothing prompts. */
  granted?: boolean
  /** The command is git and nothing else, so it may change sealed source files, as a checkout must. */
  plainGit?: boolean
  /** The pattern of the Block rule that refused it. */
  blockedBy?: string
  /** The source file that was refused for a word in its name, which the user could rename. */
  sealedSource?: string
  /** The package.json scripts that the command runs. */
  scripts?: { name: string; text: string }[]
}

export const ONLY_READS: Ruling = { verdict: 'auto', reason: { en: 'It only reads.', pt: 'Apenas lê.' } }

function describe(effect: Effect): Localized {
  switch (effect.kind) {
    case 'read':
      return { en: `Read ${effect.path}`, pt: `Ler ${effect.path}` }
    case 'write':
      return { en: `Change ${effect.path}`, pt: `Alterar ${effect.path}` }
    case 'delete':
      return { en: `Delete ${effect.path}`, pt: `Excluir ${effect.path}` }
    case 'move':
      return { en: `Move ${effect.from} to ${effect.to}`, pt: `Mover ${effect.from} para ${effect.to}` }
    case 'command':
      return { en: `Run ${effect.command}`, pt: `Executar ${effect.command}` }
    case 'action':
      return effect.summary
  }
}

/** What a prompt shows of effects that have no diff. */
export function previewOf(effects: Effect[]): Preview {
  const only = effects.length === 1 ? effects[0] : undefined
  if (only?.kind === 'command') return { kind: 'command', command: only.command }
  const parts = effects.map(describe)
  const summary = { en: parts.map(({ en }) => en).join('; '), pt: parts.map(({ pt }) => pt).join('; ') }
  const actions = effects.filter((effect) => effect.kind === 'action')
  if (actions.length < effects.length) return { kind: 'action', summary }
  const detail = [...new Set(actions.flatMap((action) => action.detail ?? []))].join('\n') || undefined
  return { kind: 'action', summary, detail, ...(!only && { steps: parts }) }
}
