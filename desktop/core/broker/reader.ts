import type { Socket } from 'node:net'

/** No line or message of a sign-in is longer. */
const MAX_BYTES = 65_536

/** Reads a socket by lengths and lines, for as long as a protocol must be understood. */
export class Reader {
  readonly #socket: Socket
  #buffer: Buffer = Buffer.alloc(0)

  constructor(socket: Socket) {
    this.#socket = socket
  }

  /** Whether more has arrived than was taken. */
  get hasMore(): boolean {
    return this.#buffer.length > 0
  }

  async peek(): Promise<number> {
    if (!this.hasMore) await this.#fill()
    return this.#buffer[0]!
  }

  async bytes(length: number): Promise<Buffer> {
    if (!(length >= 0 && length <= MAX_BYTES)) throw new Error('a message is malformed')
    while (this.#buffer.length < length) await this.#fill()
    return this.#take(length)
  }

  /** What has arrived, up to a length. */
  async some(most: number): Promise<Buffer> {
    if (!this.hasMore) await this.#fill()
    return this.#take(most)
  }

  /** A line without its ending, as Latin-1. */
  async line(): Promise<string> {
    while (!this.#buffer.includes(10)) {
      if (this.#buffer.length > MAX_BYTES) throw new Error('a line is too long')
      await this.#fill()
    }
    return this.#take(this.#buffer.indexOf(10) + 1)
      .toString('latin1')
      .replace(/\r?\n$/, '')
  }

  /** The socket, with all that was not taken put back. */
  release(): Socket {
    if (this.hasMore) this.#socket.unshift(this.#take(Infinity))
    return this.#socket
  }

  #take(length: number): Buffer {
    const taken = this.#buffer.subarray(0, length)
    this.#buffer = this.#buffer.subarray(taken.length)
    return taken
  }

  async #fill(): Promise<void> {
    const socket = this.#socket
    for (;;) {
      const chunk: Buffer | null = socket.destroyed ? null : socket.read()
      if (chunk) return void (this.#buffer = this.hasMore ? Buffer.concat([this.#buffer, chunk]) : chunk)
      if (socket.destroyed || socket.readableEnded) throw socket.errored ?? new Error('it was closed')
      await new Promise<void>((resolve) => {
        const wake = () => {
          socket.off('readable', wake).off('end', wake).off('close', wake)
          resolve()
        }
        socket.on('readable', wake).on('end', wake).on('close', wake)
      })
    }
  }
}

/** Whether a client opens with TLS. It takes nothing from the socket. */
export async function opensWithTls(socket: Socket): Promise<boolean> {
  const reader = new Reader(socket)
  const first = await reader.peek()
  reader.release()
  return first === 0x16
}
