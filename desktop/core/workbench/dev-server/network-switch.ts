import { unwatchFile, watchFile } from 'node:fs'
import type { Host } from '../../base/host.ts'

/** Calls `react` when this process or another turns the network off. Returns the way to stop watching. */
export function onNetworkOff({ settings, events, log }: Host, react: () => void): () => void {
  function check(): void {
    try {
      if (!settings.read().network) react()
    } catch (error) {
      log.error('settings not read', error)
    }
  }
  const stopListening = events.on(
    (event) => event.type === 'changed' && event.topic === 'settings' && check(),
  )
  watchFile(settings.path, { persistent: false, interval: 500 }, check)
  check()
  return () => {
    stopListening()
    unwatchFile(settings.path, check)
  }
}
