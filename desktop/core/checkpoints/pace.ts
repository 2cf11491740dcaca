import { setImmediate } from 'node:timers/promises'

/** Synchronous file calls are several times faster. Awaiting this between them keeps Cofre responsive. */
export function pacer(): () => Promise<void> | undefined {
  let rested = performance.now()
  return () => {
    if (performance.now() < rested + 10) return undefined
    return setImmediate().then(() => void (rested = performance.now()))
  }
}
