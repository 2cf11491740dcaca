/** Runs `work` `delayMs` after a call. Further calls in that time are merged with it. */
export function throttle(work: () => void, delayMs: number): () => void {
  let pending = false
  return () => {
    if (pending) return
    pending = true
    setTimeout(() => {
      pending = false
      work()
    }, delayMs).unref()
  }
}
