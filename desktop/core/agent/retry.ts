import { randomUUID } from 'node:crypto'
import { setTimeout } from 'node:timers/promises'
import { ModelError, type Remedy } from '../models/model.ts'
import type { Run } from './run.ts'

/** A server that is not there at all seldom comes back within seconds. */
const RETRIES: Record<Remedy, number> = { retry: 6, reconnect: 2, compact: 0, none: 0 }
const FIRST_DELAY_MS = 500
const MAX_DELAY_MS = 60_000

/** Makes a request until it works or is hopeless. Each attempt is a reply with an id of its own. */
export async function withRetries<T>(run: Run, attempt: (replyId: string) => Promise<T>): Promise<T> {
  for (let failures = 0; ; failures++) {
    const replyId = randomUUID()
    try {
      return await attempt(replyId)
    } catch (error) {
      run.signal.throwIfAborted()
      if (!(error instanceof ModelError) || failures >= RETRIES[error.remedy]) throw error
      const backOff = FIRST_DELAY_MS * 2 ** failures * (1 + Math.random() / 4)
      const delayMs = Math.round(Math.min(error.retryAfterMs ?? backOff, MAX_DELAY_MS))
      run.log.write('model request retried', { attempt: failures + 1, delayMs })
      run.session.transcript.append({
        type: 'retry',
        replyId,
        attempt: failures + 1,
        delayMs,
        reason: error.text,
      })
      await setTimeout(delayMs, undefined, { signal: run.signal })
      // A value in the history may have become a secret during the wait.
      await run.secrets.refresh()
    }
  }
}
