import { createSignal } from 'solid-js'
import type { Address } from '../chat/session.ts'

/** What is typed but not sent can hold a key that nothing has removed yet: it is never stored. */
const [drafts, setDrafts] = createSignal<Record<string, string>>({})

const keyOf = ({ projectId, sessionId }: Address) => sessionId ?? projectId

export const draftOf = (address: Address) => drafts()[keyOf(address)] ?? ''

export const setDraft = (address: Address, text: string) =>
  setDrafts((all) => ({ ...all, [keyOf(address)]: text }))

/** Puts a message back without losing what has been typed since. */
export function restoreDraft(address: Address, text: string, restored: DraftImage[] = []): void {
  setDrafts((all) => ({ ...all, [keyOf(address)]: [text, all[keyOf(address)]].filter(Boolean).join('\n\n') }))
  changeImages(address, (since) => [...new Set([...restored, ...since])])
}

/** A file from the user's computer, or the name of an image that is already in the session's folder. */
export type DraftImage = Blob | string

const [images, setImages] = createSignal<Record<string, DraftImage[]>>({})

export const imagesOf = (address: Address) => images()[keyOf(address)] ?? []

export const changeImages = (address: Address, change: (images: DraftImage[]) => DraftImage[]) =>
  setImages((all) => ({ ...all, [keyOf(address)]: change(all[keyOf(address)] ?? []) }))
