import { createInterface } from 'node:readline'
import { finished, type Readable, type Writable } from 'node:stream'

export const PERL = '/usr/bin/perl'
const PATIENCE_MS = 20_000

/**
 * The way to a Perl script that makes system calls for Node. The words of a request end in a zero byte, the last
 * in two. A reply is a line of words after `ok`, or whatever the script died of.
 */
export class PerlLink {
  readonly #input: Writable
  readonly #output: Readable
  readonly #replies: AsyncIterator<string>

  constructor(input: Writable, output: Readable) {
    this.#input = input
    this.#output = output
    const lines = createInterface({ input: output })
    this.#replies = lines[Symbol.asyncIterator]()
    finished(output, () => lines.close())
  }

  get alive(): boolean {
    return this.#output.readable
  }

  /** Sends requests that have one reply between them. */
  async call(requests: string[]): Promise<string[]> {
    this.#input.write(`${requests.join('\0\0')}\0\0`)
    const timer = setTimeout(() => this.#output.destroy(), PATIENCE_MS)
    const { value = 'it ended' } = await this.#replies.next().finally(() => clearTimeout(timer))
    const [outcome, ...words] = String(value).split(' ')
    if (outcome !== 'ok') throw new Error(`The sandbox's helper failed: ${value}`)
    return words
  }
}
