import { createEffect, createSignal, untrack } from 'solid-js'
import type {
  CardPreview,
  CredentialField,
  CredentialSubmission,
  Mark,
} from '../../../shared-schema/credentials.ts'
import { call, projectApi } from '../lib/api.ts'
import { createDraft, type FieldDraft } from './drafts.ts'
import { type FieldPaste, type PastedValue, readFieldPaste } from './paste.ts'

const CHECK_DELAY_MS = 300

export interface CardInput {
  projectId: string
  /** On the agent's card every value is secret unless made public. On the user's, the value decides. */
  askedBy: 'agent' | 'user'
  fields: CredentialField[]
  file?: string
  initialValues?: ReadonlyMap<string, PastedValue>
  /** Keeps what is typed while the card is not shown. */
  draftKey?: string
}

export type CardForm = ReturnType<typeof createCardForm>

/** What is typed into a card, and what core says of it. */
export function createCardForm(input: CardInput) {
  const draft = untrack(() => createDraft(input.draftKey, input.initialValues))
  const [preview, setPreview] = createSignal<CardPreview>({ concerns: [], states: {}, destinations: [] })
  const [submitted, setSubmitted] = createSignal(false)
  const [accepted, setAccepted] = createSignal(false)
  const [lends, setLends] = createSignal(false)
  const [lastPaste, setLastPaste] = createSignal<{ id: string; text: string; reading: FieldPaste }>()

  const ids = () => input.fields.map(({ id }) => id)
  const marked = (mark: Mark) => ids().filter((id) => draft.of(id).mark === mark)
  const typed = (): CredentialSubmission => ({
    values: Object.fromEntries(ids().map((id) => [id, draft.of(id).value])),
    public: marked('public'),
    secret: marked('secret'),
    verbatim: Object.fromEntries(
      ids().flatMap((id) => {
        const { quote } = draft.of(id)
        return quote === undefined ? [] : [[id, quote]]
      }),
    ),
  })

  let asked = 0
  async function check() {
    const number = ++asked
    const json = { fields: input.fields, file: input.file, askedBy: input.askedBy, submission: typed() }
    const result = await call(projectApi.env.preview.$post({ param: { projectId: input.projectId }, json }))
    if (number === asked) setPreview(result)
    return result
  }

  createEffect(typed, () => {
    // Saving checks again, and reports a failure.
    const timer = setTimeout(() => check().catch(() => {}), CHECK_DELAY_MS)
    return () => clearTimeout(timer)
  })

  function change(id: string, to: Partial<FieldDraft>) {
    asked++
    draft.change(id, to)
    setPreview((before) => ({
      ...before,
      // The note on `$` has a checkbox, which must not vanish under the pointer.
      concerns: before.concerns.filter(
        ({ names, code, level }) => !names.includes(id) || (code === 'dollar' && level === 'note'),
      ),
    }))
    setAccepted(false)
    setLastPaste(undefined)
  }
  /** A new value is no longer the one that was pasted as a line. */
  const replace = (id: string, { value, quote }: PastedValue) => change(id, { value, quote })

  /** A field is not called missing before the first try to save. */
  const concerns = () => preview().concerns.filter(({ code }) => code !== 'missing' || submitted())
  const swapped = () => concerns().flatMap(({ code, names }) => (code === 'swapped' ? names : []))

  return {
    askedBy: () => input.askedBy,
    of: draft.of,
    change,
    replace,
    concerns,
    accepted,
    setAccepted,
    lastPaste,
    lends,
    setLends,
    destinations: () => preview().destinations,
    /** Whether core has seen a value of this card. */
    isChecked: () => Object.keys(preview().states).length > 0,
    submission: (): CredentialSubmission => ({ ...typed(), acceptWarnings: accepted(), lend: lends() }),
    isEmpty: () => ids().every((id) => !draft.of(id).value.trim()),
    isAsGiven: (id: string) => draft.of(id).value === input.initialValues?.get(id)?.value,
    /** What the value will be once saved; undefined until core has said. */
    stateOf: (id: string): Mark | undefined =>
      draft.of(id).value ? (draft.of(id).mark ?? preview().states[id]) : undefined,
    /** The field under which to offer the swap. */
    swapAfter: () => (swapped().length === 2 ? swapped()[1] : undefined),
    swap() {
      const [one = '', other = ''] = swapped()
      const [first, second] = [draft.of(one), draft.of(other)]
      replace(one, second)
      replace(other, first)
    },
    /** Takes a paste that is more than a value, and says whether it did. `whole` is false in mid-value. */
    paste(id: string, text: string, whole: boolean): boolean {
      const reading = readFieldPaste(text, ids())
      if (!reading || (!whole && reading.kind === 'unwrapped' && !reading.name)) return false
      if (reading.kind === 'spread') for (const [name, value] of reading.values) replace(name, value)
      if (reading.kind === 'unwrapped') replace(id, reading.value)
      setLastPaste({ id, text, reading })
      return true
    },
    /** Whether nothing stands in the way of saving. */
    async passes(): Promise<boolean> {
      setSubmitted(true)
      const { concerns } = await check()
      return concerns.every(({ level }) => level === 'note' || (level === 'warning' && accepted()))
    },
  }
}
