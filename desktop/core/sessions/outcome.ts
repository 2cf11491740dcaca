import type { EventOf } from '../../../shared-schema/session.ts'
import { CofreError, messageOf } from '../base/errors.ts'

export type Outcome = EventOf<'done'>['outcome']

/** The reason to stop a run whose events cannot be written. */
export const notSaved = (cause: unknown): CofreError =>
  new CofreError({
    en: `The session could not be saved (${messageOf(cause)}), so the agent stopped. Is the disk full?`,
    pt: `Não foi possível salvar a sessão (${messageOf(cause)}), então o agente parou. O disco está cheio?`,
  })

/** How a run ended. An abort with a `CofreError`, such as `notSaved`, is a failure. Any other abort is a stop. */
export async function endOf(
  working: Promise<void>,
  signal: AbortSignal,
): Promise<{ outcome: Outcome; failure?: { error: unknown } }> {
  const thrown = await working.then(
    () => undefined,
    (error: unknown) => ({ error }),
  )
  const { aborted, reason } = signal
  const failure = reason instanceof CofreError ? { error: reason } : aborted ? undefined : thrown
  return { outcome: failure ? 'failed' : aborted ? 'stopped' : 'finished', failure }
}
