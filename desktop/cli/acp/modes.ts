import { RequestError, type SessionModeState } from '@agentclientprotocol/sdk'
import type { Mode } from '../../../shared-schema/verdict.ts'

/** The session's three toggles, as the one choice that an editor shows. Of two that are on, the first counts. */
const MODES = [
  { id: 'plan', toggle: 'plan', name: 'Plan', description: 'Read only, and propose a plan' },
  { id: 'approve-all', toggle: 'approveAll', name: 'Approve all', description: 'Only dangerous actions ask' },
  {
    id: 'auto-approve-diffs',
    toggle: 'autoApproveDiffs',
    name: 'Auto-approve diffs',
    description: 'Commands ask',
  },
  { id: 'ask', toggle: undefined, name: 'Ask', description: 'Edits and commands ask' },
] as const

export const modesOf = (mode: Mode): SessionModeState => ({
  currentModeId: MODES.find(({ toggle }) => !toggle || mode[toggle])!.id,
  availableModes: MODES.map(({ id, name, description }) => ({ id, name, description })).reverse(),
})

export function modeOf(id: string): Mode {
  const found = MODES.find((mode) => mode.id === id)
  if (!found) throw RequestError.invalidParams(undefined, `there is no mode ${id}`)
  return {
    plan: false,
    approveAll: false,
    autoApproveDiffs: false,
    ...(found.toggle && { [found.toggle]: true }),
  }
}
