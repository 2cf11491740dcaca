import { once } from 'node:events'
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { connect, type Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { hasCode } from '../../base/errors.ts'
import { Outcome, SOCKET } from './protocol.ts'

/** macOS allows 104 bytes, and Linux 108. */
const MAX_SOCKET_PATH = 100
const CLOSE_TIMEOUT_MS = 10_000

/** One process's connection to the supervisor, which runs for as long as any is open. */
export interface Link {
  socket: Socket
  /** Undefined if the supervisor ended before it had one. */
  outcome: Promise<Outcome | undefined>
  closed: Promise<void>
}

/** Undefined if no supervisor is listening. */
export async function openLink(folder: string): Promise<Link | undefined> {
  const socket = await openSocket(folder)
  if (!socket) return undefined
  const closed = new Promise<void>((resolve) => socket.once('close', () => resolve()))
  const outcome = new Promise<string | undefined>((resolve) => {
    // An error is always followed by `close`.
    createInterface({ input: socket.on('error', () => {}) })
      .once('line', resolve)
      .on('error', () => {})
    void closed.then(() => resolve(undefined))
  }).then((line) => (line ? Outcome.parse(JSON.parse(line)) : undefined))
  return { socket, outcome, closed }
}

/** If this was the last connection, it returns once the platform has stopped. */
export async function closeLink({ socket, closed }: Link): Promise<void> {
  socket.ref().setTimeout(CLOSE_TIMEOUT_MS, () => socket.destroy())
  socket.end()
  await closed
}

async function openSocket(folder: string): Promise<Socket | undefined> {
  let path = join(folder, SOCKET)
  const shortcut = Buffer.byteLength(path) > MAX_SOCKET_PATH && mkdtempSync(join(tmpdir(), 'cofre-'))
  try {
    if (shortcut) {
      symlinkSync(folder, join(shortcut, 'to'))
      path = join(shortcut, 'to', SOCKET)
    }
    const socket = connect(path)
    await once(socket, 'connect')
    return socket
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ECONNREFUSED', 'ECONNRESET', 'EAGAIN')) return undefined
    throw error
  } finally {
    if (shortcut) rmSync(shortcut, { recursive: true })
  }
}
