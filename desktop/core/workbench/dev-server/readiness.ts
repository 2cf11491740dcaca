import { setTimeout as sleep } from 'node:timers/promises'
import type { Localized } from '../../../../shared-schema/text.ts'
import { ENDED_AT_ONCE, exited, portInUse } from './messages.ts'
import { mentionedAddresses, portComplaint } from './output.ts'
import { accepts, listeningPorts } from './ports.ts'

/** How long a server has to say where it listens, or to find another port. */
const GRACE_MS = 2000
/** Listing ports takes milliseconds, so it is done only this often while the log names no address. */
const QUIET_LOOK_MS = 500
const NODE_INSPECTOR = 9229

const complainedOf = (line: string) => portInUse(/(?::|port )(\d{2,5})\b(?!.*:\d)/i.exec(line)?.[1])

/**
 * Waits until the server accepts connections. A printed address counts only if the server's own
 * processes hold its port: logs also name databases, and ports that turned out to be taken.
 */
export async function waitUntilUp(
  pid: number,
  log: () => string[],
  over: AbortSignal,
): Promise<{ url: string } | { problem: Localized } | undefined> {
  const began = Date.now()
  const pause = () =>
    sleep(Date.now() - began < 15_000 ? 100 : 1000, undefined, { signal: over }).catch(() => {})
  let listeningSince = Infinity
  let complainingSince = Infinity
  while (!over.aborted) {
    const lines = log()
    const complaint = portComplaint(lines)
    const own = listeningPorts(pid)?.filter((port) => port !== NODE_INSPECTOR)
    const candidates = mentionedAddresses(lines).filter(({ port }) => own?.includes(port) ?? !complaint)
    if (own?.[0]) {
      listeningSince = Math.min(listeningSince, Date.now())
      if (Date.now() > listeningSince + GRACE_MS)
        candidates.push({ url: `http://localhost:${own[0]}/`, port: own[0] })
    } else if (complaint) {
      // A watcher such as nodemon outlives the server that failed.
      complainingSince = Math.min(complainingSince, Date.now())
      if (Date.now() > complainingSince + GRACE_MS) return { problem: complainedOf(complaint) }
    }
    for (const { url, port } of candidates.slice(0, 5)) if (await accepts(port)) return { url }
    const lookAt = Date.now() + QUIET_LOOK_MS
    do await pause()
    while (!over.aborted && Date.now() < lookAt && !mentionedAddresses(log()).length)
  }
  return undefined
}

/** Why a server ended before it was up. */
export async function explainExit(code: number | null, lines: string[]): Promise<Localized> {
  const complaint = portComplaint(lines)
  if (complaint) return complainedOf(complaint)
  if (code !== 0) return exited(code)
  // Express hands the error to the `listen` callback, which usually prints the address regardless.
  const [claimed] = mentionedAddresses(lines)
  return claimed && (await accepts(claimed.port)) ? portInUse(claimed.port) : ENDED_AT_ONCE
}
