// A watcher such as `node --watch` outlives a server that crashes, so a living process proves nothing.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Localized } from '../../../../shared-schema/text.ts'
import { portOf } from '../browser/address.ts'
import { portComplaint, reportsCrash } from './output.ts'
import { acceptsAt, isListening } from './ports.ts'
import { waitUntilUp } from './readiness.ts'
import type { ServerLog } from './server-log.ts'

const LOOK_EVERY_MS = 500

/** How long a watcher has to bring the server back after an edit. */
const RESTART_MS = 3000

export type Liveness =
  | { phase: 'running'; url: string }
  | { phase: 'starting' | 'down' }
  | { phase: 'failed'; problem: Localized }

interface Watched {
  pid: number
  log: ServerLog
  /** The address that the project's server last had. */
  lastUrl: string | undefined
  over: AbortSignal
}

/** To a browser `localhost` and `127.0.0.1` are two sites, with their own cookies: keep the one in use, if it works. */
async function onSameHost(address: string, lastUrl: string | undefined): Promise<string> {
  const url = new URL(address)
  const host = lastUrl && new URL(lastUrl).hostname
  if (!host || host === url.hostname || (host !== 'localhost' && !(await acceptsAt(host, portOf(url)))))
    return address
  url.hostname = host
  return url.href
}

/** Tells `report` each time that the server starts or stops listening, until its process is over. */
export async function watchServer(
  { pid, log, lastUrl, over }: Watched,
  report: (state: Liveness) => void,
): Promise<void> {
  const tell = (state: Liveness) => over.aborted || report(state)
  const pause = () => sleep(LOOK_EVERY_MS, undefined, { signal: over }).catch(() => {})
  let since = log.position
  let url: string | undefined
  while (!over.aborted) {
    const giveUpAt = url ? Date.now() + RESTART_MS : Infinity
    const looking = setInterval(() => {
      if (Date.now() > giveUpAt || reportsCrash(log.lines(since))) tell({ phase: 'down' })
    }, LOOK_EVERY_MS)
    // In a restart the old process may still hold the port for a moment, and the new one need not print its address.
    const lines = () =>
      url ? [url, ...log.lines(since).filter((line) => !portComplaint([line]))] : log.lines(since)
    const outcome = await waitUntilUp(pid, lines, over).finally(() => clearInterval(looking))
    if (!outcome) return
    if ('problem' in outcome) return void tell({ phase: 'failed', problem: outcome.problem })

    url = await onSameHost(outcome.url, url ?? lastUrl)
    tell({ phase: 'running', url })
    do {
      since = log.position
      await pause()
    } while (!over.aborted && (await isListening(portOf(new URL(url)))))
    tell({ phase: 'starting' })
  }
}
