import { setImmediate } from 'node:timers/promises'

const SLICE_MS = 10

/** Synchronous file calls are several times faster. Awaiting this between them keeps Cofre responsive. */
export function pacer(signal?: AbortSignal): () => Promise<void> | undefined {
  // Not `performance.now`, which takes as long as the `lstat` between two calls.
  let yieldedAt = Date.now()
  return () => {
    signal?.throwIfAborted()
    if (Math.abs(Date.now() - yieldedAt) < SLICE_MS) return undefined
    return setImmediate().then(() => void (yieldedAt = Date.now()))
  }
}
