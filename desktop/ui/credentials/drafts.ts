// Half-filled cards. They outlive their screen, and are never stored: a reload forgets them.
import { createSignal } from 'solid-js'
import type { Mark } from '../../../shared-schema/credentials.ts'
import { onAppEvent } from '../lib/events.ts'
import type { PastedValue } from './paste.ts'

export interface FieldDraft extends PastedValue {
  mark?: Mark
}

type CardDraft = ReadonlyMap<string, FieldDraft>

const drafts = new Map<string, CardDraft>()

/** What is typed into a card. With a `key`, it is found again when the card is next drawn. */
export function createDraft(key: string | undefined, initial: CardDraft = new Map()) {
  const [draft, setDraft] = createSignal((key && drafts.get(key)) || initial)
  return {
    of: (id: string): FieldDraft => draft().get(id) ?? { value: '' },
    change(id: string, change: Partial<FieldDraft>) {
      setDraft((before) => {
        const next = new Map(before).set(id, { value: '', ...before.get(id), ...change })
        if (key) drafts.set(key, next)
        return next
      })
    },
  }
}

export const forgetDraft = (key: string) => void drafts.delete(key)

/** The agent's card is keyed by its prompt, which can end while another screen is shown. */
export const forgetAnsweredDrafts = () =>
  onAppEvent((update) => {
    if (update.type === 'session' && update.event.type === 'answered') forgetDraft(update.event.id)
  })
