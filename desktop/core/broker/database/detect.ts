import type { Protocol } from '../../secrets/lending/target.ts'
import { problems } from '../problems.ts'
import { Reader } from '../reader.ts'
import type { Link } from './link.ts'
import { SSL_REQUEST } from './postgres-messages.ts'

const ANSWER_MS = 5000

/**
 * Asks the server what it is, with nothing secret. The command's client must not decide: a server that is
 * sent a password in the wrong protocol may quote it in its complaint.
 */
export async function detectProtocol(link: Link): Promise<Protocol> {
  const probes = await Promise.all([link.dial(), link.dial()])
  const ask = async (at: number, question: string | Buffer, judge: (answer: Buffer) => Protocol | false) => {
    const socket = probes[at]!.setTimeout(ANSWER_MS, () => socket.destroy())
    socket.write(question)
    const protocol = judge(await new Reader(socket).some(64))
    if (!protocol) throw new Error('no such protocol')
    return protocol
  }
  try {
    return await Promise.any([
      // MySQL speaks first, with packet 0 of protocol 10.
      ask(0, SSL_REQUEST, (answer) =>
        /^[SN]$/.test(String(answer)) ? 'postgres' : answer[3] === 0 && answer[4] === 10 && 'mysql',
      ),
      ask(1, 'PING\r\n', (answer) => /^(?:\+PONG|-NOAUTH)/.test(String(answer)) && 'redis'),
    ])
  } catch {
    throw problems.otherProtocol(link.address)
  } finally {
    for (const probe of probes) probe.destroy()
  }
}
