import * as z from 'zod'
import { DOTENV_NAME, MAX_USER_FIELDS } from './env-names.ts'
import type { Destination } from './loans.ts'
import { Localized } from './text.ts'

export const EnvName = z
  .string()
  .max(200)
  .regex(/^[A-Z_][A-Z0-9_]*$/, 'must be an environment variable name: capital letters, digits and _')

/** Any name that a dotenv loader reads. The user may work with these; the agent only with an `EnvName`. */
export const DotenvName = z.string().regex(DOTENV_NAME, 'must be a name: letters, digits, _, . and -')

/** A dotenv file, by its path in the project. */
export const DotenvPath = z.string().trim().min(1).max(500)

export const CredentialField = z.object({
  id: EnvName,
  label: z.string().min(1).max(200),
  type: z.enum(['password', 'text']).default('password'),
  required: z.boolean().default(true),
  helperText: z.string().max(500).optional(),
})
export type CredentialField = z.infer<typeof CredentialField>

const fieldsOf = (id: z.ZodString, max: number) =>
  z
    .array(CredentialField.extend({ id }))
    .min(1)
    .max(max)
    .refine((fields) => new Set(fields.map(({ id }) => id)).size === fields.length, 'has a duplicate id')

export const CredentialRequest = z.object({
  serviceName: z.string().min(1).max(100),
  fields: fieldsOf(EnvName, 30),
  file: DotenvPath.optional().describe('A dotenv file in place of .env, such as apps/web/.env.local'),
})
export type CredentialRequest = z.infer<typeof CredentialRequest>

/** A card that the user opened. */
export const UserCard = z.object({
  fields: fieldsOf(DotenvName, MAX_USER_FIELDS),
  file: DotenvPath.optional(),
})

/** What the user chose for a name, or what its value was found to be when it was saved. */
export const Mark = z.enum(['secret', 'public'])
export type Mark = z.infer<typeof Mark>

export const Quote = z.enum(['', '"', "'", '`'])
export type Quote = z.infer<typeof Quote>

/** What the user typed into a card. It goes to `core/secrets` and nowhere else. */
export const CredentialSubmission = z.object({
  /** A name that is already set keeps its value if it is left empty or out. */
  values: z.record(z.string(), z.string()),
  /** The names whose values commands and the model may see. */
  public: z.array(z.string()).optional(),
  /** The names whose values are hidden even if they look like settings. */
  secret: z.array(z.string()).optional(),
  /** The values that came from dotenv lines, each with the quote that it had. Their `$` is not escaped. */
  verbatim: z.record(z.string(), Quote).optional(),
  /** Save in spite of the concerns that need confirming. */
  acceptWarnings: z.boolean().optional(),
  /** Also lend what is saved, for the session. */
  lend: z.boolean().optional(),
  /** Take a tracked file out of git first. */
  untrack: z.boolean().optional(),
})
export type CredentialSubmission = z.infer<typeof CredentialSubmission>

export const FieldOutcome = z.object({ name: z.string(), status: z.enum(['written', 'skipped', 'kept']) })
export type FieldOutcome = z.infer<typeof FieldOutcome>

/** What a check found: an `error` stops a save, a `warning` does unless accepted, and a `note` never does. */
export const Concern = z.object({
  level: z.enum(['error', 'warning', 'note']),
  code: z.enum(['missing', 'invalid', 'swapped', 'mixed-modes', 'browser', 'wrapped', 'dollar', 'other']),
  /** The fields that it is about; none if it is about the whole card. */
  names: z.array(z.string()),
  message: Localized,
})
export type Concern = z.infer<typeof Concern>

/** What saving a card would do. */
export interface CardPreview {
  concerns: Concern[]
  /** For each name that has a value on the card. */
  states: Record<string, Mark>
  /** Where each of its names would go, if it were lent. */
  destinations: (Destination & { name: string })[]
}

/** A name in a dotenv file. */
export const EnvVariable = z.object({
  name: z.string(),
  state: z.enum(['secret', 'public', 'empty']),
})
export type EnvVariable = z.infer<typeof EnvVariable>

/** A dotenv file of the project. It may not exist yet. */
export interface DotenvFile {
  path: string
  variables: EnvVariable[]
  /** Git tracks it, and it is `.env` or holds a secret. */
  exposed: boolean
  /** The template that it follows, and the names there that no dotenv file of the folder gives a value. */
  template?: { path: string; unset: string[] }
}

/** Commands find a `stand-in` for it; or it is `sealed`; or git has it, so only the scrubber hides its values. */
export interface SecretFile {
  path: string
  treatment: 'sealed' | 'stand-in' | 'tracked'
}
