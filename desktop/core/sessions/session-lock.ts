import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { uptime } from 'node:os'
import { join } from 'node:path'
import { CofreError, hasCode } from '../base/errors.ts'

const lockPath = (sessionDir: string) => join(sessionDir, 'lock')

/** Whether another process works in the session. A dead one's lock is void at once, with no wait. */
export function lockedElsewhere(sessionDir: string): boolean {
  const stats = statSync(lockPath(sessionDir), { throwIfNoEntry: false })
  // After a restart of the machine, the id may be another program's.
  if (!stats || stats.mtimeMs < Date.now() - uptime() * 1000) return false
  try {
    const pid = Number(readFileSync(lockPath(sessionDir), 'utf8'))
    return pid > 0 && pid !== process.pid && process.kill(pid, 0)
  } catch {
    return false
  }
}

/** Returns the way to unlock. */
export function lockSession(sessionDir: string): () => void {
  const unlock = () => rmSync(lockPath(sessionDir), { force: true })
  mkdirSync(sessionDir, { recursive: true, mode: 0o700 })
  if (statSync(lockPath(sessionDir), { throwIfNoEntry: false }) && !lockedElsewhere(sessionDir)) unlock()
  try {
    writeFileSync(lockPath(sessionDir), String(process.pid), { flag: 'wx', mode: 0o600 })
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error
    const text = {
      en: 'Another Cofre process is working in this session. Wait for it, or stop it.',
      pt: 'Outro processo do Cofre está trabalhando nesta sessão. Aguarde ou encerre-o.',
    }
    throw new CofreError(text, { kind: 'conflict' })
  }
  return unlock
}
