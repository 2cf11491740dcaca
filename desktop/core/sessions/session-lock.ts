import { join } from 'node:path'
import { CofreError } from '../base/errors.ts'
import { holdersOf, tryLock } from '../base/lock.ts'

const lockFolder = (sessionDir: string) => join(sessionDir, 'working')
const isOthers = (marker: string) => !marker.startsWith(`${process.pid}-`)

/** Whether another process works in the session. */
export const lockedElsewhere = (sessionDir: string): boolean =>
  holdersOf(lockFolder(sessionDir)).some(isOthers)

/** Returns the way to unlock. */
export function lockSession(sessionDir: string): () => void {
  const unlock = tryLock(lockFolder(sessionDir), isOthers)
  if (unlock) return unlock
  const text = {
    en: 'Another Cofre process is working in this session. Wait for it, or stop it.',
    pt: 'Outro processo do Cofre está trabalhando nesta sessão. Aguarde ou encerre-o.',
  }
  throw new CofreError(text, { kind: 'conflict' })
}
