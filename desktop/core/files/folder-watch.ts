import { type FSWatcher, readFileSync, statfsSync, watch } from 'node:fs'
import { setImmediate as nextTurn } from 'node:timers/promises'

/** NFS, SMB, CIFS, 9p and drvfs (WSL), FUSE, VirtualBox and Ceph: others can write to these unannounced. */
const SHARED_FILE_SYSTEMS = [
  0x6969, 0x517b, 0xfe534d42, 0xff534d42, 0x01021997, 0x53464846, 0x65735546, 0x786f4256, 0x00c36400,
]
const CLOSES_PER_TURN = 128

let burst = 0
let burstLimit: number | undefined
let overflows = 0
const closing: FSWatcher[] = []

/** Only inotify has queued an event by the time the change that caused it is done. */
export const canWatch = (folder: string): boolean =>
  process.platform === 'linux' && !SHARED_FILE_SYSTEMS.includes(statfsSync(folder).type)

/** Settles once every event queued before the call has been delivered: a whole poll lies between two turns. */
export async function drainEvents(): Promise<void> {
  await nextTurn()
  await nextTurn()
}

/**
 * Grows whenever events may have been lost. Node does not report that the kernel's queue overflowed, but
 * it delivers the whole queue in one turn, so a burst anywhere near the queue's size is taken as a loss.
 */
export const overflowCount = (): number => overflows

function countEvent(): void {
  if (burst === 0) setImmediate(() => (burst = 0))
  if (++burst === burstLimit) overflows++
}

/** Gives the way to stop watching, or undefined where the system has no watch to spare. */
export function watchFolder(
  folder: string,
  listener: (name: string, renamed: boolean) => void,
): (() => void) | undefined {
  let open = true
  try {
    burstLimit ??= Math.ceil(Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8')) / 4)
    const watcher = watch(folder, { persistent: false }, (event, name) => {
      countEvent()
      if (open) listener(name ?? '', event === 'rename')
    })
    watcher.on('error', () => overflows++)
    return () => {
      open = false
      if (closing.push(watcher) === 1) setImmediate(closeSome).unref()
    }
  } catch {
    return undefined
  }
}

/** Closing a watch queues an event that no listener sees. Many at once could overflow the queue unnoticed. */
function closeSome(): void {
  for (const watcher of closing.splice(-CLOSES_PER_TURN)) watcher.close()
  if (closing.length) setImmediate(closeSome).unref()
}
