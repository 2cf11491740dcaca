import type * as z from 'zod'
import type { Localized } from '../../../shared-schema/text.ts'

/** `invalid` is the caller's mistake; the command line exits 2 for it, and 1 for the others. */
export type ErrorKind = 'invalid' | 'not-found' | 'conflict' | 'failed'

/** A failure that the user can act on. Its text names the cause and never holds a secret. */
export class CofreError extends Error {
  readonly text: Localized
  readonly kind: ErrorKind
  /** Set where the UI offers a way out, such as `env-tracked`. */
  readonly code: string | undefined

  constructor(text: Localized, options: { kind?: ErrorKind; code?: string; cause?: unknown } = {}) {
    super(text.en, { cause: options.cause })
    this.text = text
    this.kind = options.kind ?? 'failed'
    this.code = options.code
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

export function textOf(error: unknown): Localized {
  if (error instanceof CofreError) return error.text
  return { en: messageOf(error), pt: `Erro: ${messageOf(error)}` }
}

/** Whether this is a system error with one of these codes. */
export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof Error && 'code' in error && codes.includes(String(error.code))

/** What zod found, on one line. It names fields and never repeats their values. */
export const describeIssues = (error: { issues: z.core.$ZodIssue[] }): string =>
  error.issues
    .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message))
    .join('; ')
