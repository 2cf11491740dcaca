import type {
  CardPreview,
  CredentialSubmission,
  FieldOutcome,
} from '../../../../shared-schema/credentials.ts'
import type { Localized } from '../../../../shared-schema/text.ts'
import { chooseFile } from '../dotenv/choose-file.ts'
import { loadedValues } from '../dotenv/loaders.ts'
import { addToTemplate, templateFor, templatesIn } from '../dotenv/templates.ts'
import { applyChange, type EditorParts } from '../env-change.ts'
import { destinationOf } from '../lending/destination.ts'
import { markOf } from '../marks.ts'
import { isShownAsIs } from '../stand-ins/stand-in.ts'
import { type Card, refuse, reviewCard } from './review.ts'

export interface SavedCredentials {
  outcomes: FieldOutcome[]
  warnings: Localized[]
  file: string
  /** The template that the card's names were added to, if any were. */
  template?: string
  /** The user wants the card's names lent for the session. */
  lend?: boolean
}

function review({ place: { root }, marks }: EditorParts, card: Card, submission: CredentialSubmission) {
  const file = chooseFile(root, card.file)
  const stored = marks.read()
  return { file, ...reviewCard(root, { ...card, file }, submission, (name) => markOf(stored, file, name)) }
}

/** What saving a card would do. It saves and keeps nothing. */
export function previewCard(parts: EditorParts, card: Card, submission: CredentialSubmission): CardPreview {
  const { file, values, concerns, marks } = review(parts, card, submission)
  const states = [...values].map(([name, value]) => {
    const isShown = isShownAsIs({ name, value }, () => marks[name] ?? undefined, parts.scrubber)
    return [name, isShown ? 'public' : 'secret'] as const
  })
  const all = new Map([...loadedValues(parts.place.root, file), ...values])
  const destinations = card.fields.flatMap(({ id: name }) => {
    const destination = marks[name] !== 'public' && destinationOf(name, all)
    return destination ? [{ name, ...destination }] : []
  })
  return { concerns, states: Object.fromEntries(states), destinations }
}

export async function saveCard(
  parts: EditorParts,
  card: Card,
  submission: CredentialSubmission,
): Promise<SavedCredentials> {
  const { file, values, outcomes, concerns, marks } = review(parts, card, submission)
  refuse(
    concerns.filter(({ level }) => level === 'error' || (level === 'warning' && !submission.acceptWarnings)),
  )
  const saved: SavedCredentials = { outcomes, warnings: [], file, ...(submission.lend && { lend: true }) }
  if (!values.size) return saved
  saved.warnings.push(...concerns.map(({ message }) => message))
  const template = templateFor(file, templatesIn(await parts.files.current()))
  const advice = await applyChange(parts, {
    file,
    values: Object.fromEntries(values),
    verbatim: submission.verbatim,
    ifTracked: submission.untrack ? 'untrack' : 'stop',
    marks,
    afterReplace() {
      if (!template) return
      const names = card.fields.map(({ id }) => id)
      const { added, warnings } = addToTemplate(parts.place.root, template, names)
      if (added) saved.template = template
      saved.warnings.push(...warnings)
    },
  })
  saved.warnings.push(...advice)
  return saved
}
