import type { Socket } from 'node:net'
import { pipeline } from 'node:stream/promises'
import { endTogether } from '../dial.ts'
import { problems } from '../problems.ts'
import { opensWithTls, Reader } from '../reader.ts'
import { type Link, requiresTls } from './link.ts'
import { bulk, encode, mayRevealPassword, nameOf, readCommand, readLength } from './redis-commands.ts'

const BATCH_BYTES = 65_536
/**
 * Sent in place of a refused command. The server quotes an unknown command in its error, so the client gets
 * these words in the right order among its replies, which the broker does not parse.
 */
const REFUSED = ['Cofre refuses this command: it could give away the lent password']
/** Sent in place of a repeated `AUTH`, for its reply of OK. */
const OK = ['UNWATCH']

/** The login in an `AUTH` or `HELLO`, and what is left of the command without it. */
function loginIn(words: string[]): { user: string; password: string; rest?: string[] } | undefined {
  if (nameOf(words[0]) === 'AUTH')
    return { user: words.length > 2 ? words[1]! : 'default', password: words.at(-1)! }
  const at = nameOf(words[0]) === 'HELLO' ? words.findIndex((word) => nameOf(word) === 'AUTH') : -1
  return at < 0
    ? undefined
    : { user: words[at + 1] ?? '', password: words[at + 2] ?? '', rest: words.toSpliced(at, 3) }
}

/** The real password goes in an `AUTH` of the broker's own, never in a client's command, which an error may quote. */
export async function serveRedis(socket: Socket, link: Link): Promise<void> {
  const clientHasTls = await opensWithTls(socket)
  const client = clientHasTls ? link.acceptTls(socket) : socket
  const reader = new Reader(client)
  for (;;) {
    const { words } = await readCommand(reader, true)
    const login = loginIn(words)
    const user = login && link.login.redisUser(login.user)
    if (!login) {
      if (words.length) client.write('-NOAUTH Authentication required.\r\n')
    } else if (user === undefined || !link.login.accepts(login.password)) {
      client.write(`-WRONGPASS ${link.failed(problems.wrongStandIn())}\r\n`)
    } else {
      const secure = requiresTls(link) || (clientHasTls && link.tls === 'prefer')
      const server = await signIn(link, user, secure).catch((error: unknown) => {
        client.write(`-ERR ${link.failed(error)}\r\n`)
      })
      // Clients answer a failed HELLO with an AUTH, and report only how that went.
      if (!server) continue
      if (login.rest) server.write(encode(login.rest))
      else client.write('+OK\r\n')
      server.pipe(client)
      endTogether(client, server)
      return pipeline(commands(reader, link), server)
    }
  }
}

async function signIn(link: Link, user: string, secure: boolean): Promise<Socket> {
  const server = secure ? await link.startTls(await link.dial()) : await link.dial()
  server.write(encode(link.login.redisAuth(user), 'utf8'))
  const answer = await new Reader(server).line()
  // A server with no password says so, and serves all the same.
  if (!/^\+OK$|^-ERR .*(?:without any|no) password/.test(answer)) {
    server.destroy()
    throw (/^-(?:WRONGPASS|ERR invalid)/.test(answer) ? problems.wrongPassword : problems.otherProtocol)(
      link.address,
    )
  }
  link.signedIn()
  return server
}

/** The client's commands, written anew so that the server reads each as it was judged. */
async function* commands(reader: Reader, link: Link): AsyncGenerator<Buffer> {
  let batch: Buffer[] = []
  let size = 0
  function add(bytes: Buffer): void {
    batch.push(bytes)
    size += bytes.length
  }
  function* flush() {
    if (size && link.holds()) yield Buffer.concat(batch)
    ;[batch, size] = [[], 0]
  }
  // A client that leaves between two commands has not failed.
  while (
    await reader.peek().then(
      () => true,
      () => false,
    )
  ) {
    const { words, unread } = await readCommand(reader, false)
    const sent = unread ? words : judged(words, link)
    if (sent.length)
      add(Buffer.concat([Buffer.from(`*${sent.length + unread}\r\n`), ...sent.map((word) => bulk(word))]))
    for (let word = 0; word < unread; word++) {
      const length = await readLength(reader, '$')
      add(Buffer.from(`$${length}\r\n`))
      for (let left = length + 2; left > 0; left -= batch.at(-1)!.length) {
        if (size >= BATCH_BYTES) yield* flush()
        add(await reader.some(left))
      }
    }
    if (!reader.hasMore || size >= BATCH_BYTES) yield* flush()
  }
}

function judged(words: string[], link: Link): string[] {
  if (mayRevealPassword(words)) return REFUSED
  const login = loginIn(words)
  return login && link.login.accepts(login.password) ? (login.rest ?? OK) : words
}
