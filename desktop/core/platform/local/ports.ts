import { randomInt } from 'node:crypto'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import * as z from 'zod'
import { CofreError, hasCode } from '../../base/errors.ts'
import { JsonStore } from '../../base/json-store.ts'

const Port = z.number().int().min(1).max(65_535)
const Ports = z.object({ version: z.literal(1), worker: Port, emulator: Port })
export type Ports = z.infer<typeof Ports>

/** The same two ports at every start, since projects' `.env` files name the emulator's. */
export async function keptPorts(folder: string): Promise<Ports> {
  const path = join(folder, 'ports.json')
  // Below the range that systems hand to outgoing connections, which could take a port at any time.
  const worker = randomInt(20_000, 32_000)
  const store = new JsonStore<Ports>(path, Ports, { version: 1, worker, emulator: worker + 1 })
  const ports = store.read()
  const kept = existsSync(path)
  for (const port of [ports.worker, ports.emulator]) {
    if (await isFree(port)) continue
    if (!kept) return keptPorts(folder)
    throw new CofreError({
      en: `The local platform’s port ${port} is in use by another program. Stop that program, or delete ${path} to get new ports and then set up Firebase auth again in each project.`,
      pt:
        `A porta ${port} da plataforma local está em uso por outro programa. Encerre esse programa ou ` +
        `apague ${path} para receber portas novas e configure de novo a autenticação do Firebase em cada ` +
        'projeto.',
    })
  }
  return kept ? ports : store.update(() => ports)
}

async function isFree(port: number): Promise<boolean> {
  const server = createServer()
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening')
  } catch (error) {
    if (hasCode(error, 'EADDRINUSE')) return false
    throw error
  }
  await once(server.close(), 'close')
  return true
}
