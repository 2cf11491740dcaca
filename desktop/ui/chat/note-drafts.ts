import { createSignal } from 'solid-js'

/** By approval. A prompt leaves the screen with its session. Like any draft, a note is never stored. */
const drafts = new Map<string, string | undefined>()

/** The note with which to decline a prompt; undefined until the user asks to write one. */
export function createNoteDraft(id: string) {
  const [note, setNote] = createSignal(drafts.get(id))
  function change(text: string | undefined): void {
    drafts.set(id, text)
    setNote(text)
  }
  return [note, change] as const
}
