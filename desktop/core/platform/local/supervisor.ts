// The local platform's own process. It starts in its folder, serves every Cofre process that connects to
// its socket, and ends when the last leaves. Arguments: the folders of firebase-tools and miniflare.
import { spawn } from 'node:child_process'
import { rmSync, truncateSync } from 'node:fs'
import { enableCompileCache } from 'node:module'
import { createServer, type Socket } from 'node:net'
import { DatabaseSync } from 'node:sqlite'
import { textOf } from '../../base/errors.ts'
import { startEmulator } from './emulator.ts'
import { keptPorts } from './ports.ts'
import { LOG, type Outcome, SOCKET } from './protocol.ts'
import { startWorker } from './worker.ts'

const FIRST_CLIENT_MS = 20_000
const SQLITE_BUSY = 5

const folder = process.cwd()
const [firebaseTools = '', miniflare = ''] = process.argv.slice(2)
const clients = new Set<Socket>()
let outcome: Promise<Outcome> | undefined
let stopWorker: (() => Promise<void>) | undefined

// SQLite's is the one lock in Node that the system itself releases when its holder dies.
// Exporting it keeps it from the garbage collector.
export const lock = new DatabaseSync('lock')
try {
  lock.exec('BEGIN EXCLUSIVE')
} catch (error) {
  if ((error as { errcode?: number }).errcode === SQLITE_BUSY) process.exit(0)
  throw error
}
truncateSync(LOG)
console.log(`supervisor ${process.pid} started`)
rmSync(SOCKET, { force: true })
enableCompileCache()

// workerd would outlive a `kill -9` of this process, and keep its port.
const endGroupWithInput = 'read -r _; kill -s KILL -- "-$0"'
spawn('/bin/sh', ['-c', endGroupWithInput, String(process.pid)], { stdio: ['pipe', 'ignore', 'ignore'] })

const server = createServer({ allowHalfOpen: true }, (client) => {
  clients.add(client)
  for (const event of ['end', 'error']) client.on(event, () => leave(client))
  outcome ??= start()
  void outcome.then((result) => clients.has(client) && client.write(`${JSON.stringify(result)}\n`))
  client.resume()
}).listen(SOCKET)

setTimeout(() => outcome ?? stop(), FIRST_CLIENT_MS)

async function start(): Promise<Outcome> {
  try {
    const ports = await keptPorts(folder)
    const [worker] = await Promise.all([
      startWorker(miniflare, folder, ports),
      startEmulator(firebaseTools, folder, ports.emulator),
    ])
    stopWorker = worker.stop
    worker.schedule()
    return { url: `http://127.0.0.1:${ports.worker}` }
  } catch (error) {
    console.error(error)
    return { error: textOf(error) }
  }
}

/** The last client's socket closes only with this process, which tells it that the ports are free. */
function leave(client: Socket): void {
  if (!clients.delete(client)) return
  if (clients.size > 0) client.end()
  else void stop()
}

async function stop(): Promise<void> {
  server.close()
  await stopWorker?.().catch(console.error)
  process.exit(0)
}
