import type { Duplex } from 'node:stream'
import {
  type JSONRPCMessage,
  ReadBuffer,
  serializeMessage,
  type Transport,
} from '@modelcontextprotocol/client'
import type { SandboxExit, SandboxProcess } from '../sandbox/sandbox.ts'

/** The SDK's stdio transport, for a process that the sandbox starts. */
export class SandboxTransport implements Transport {
  onclose?: () => void
  onmessage?: (message: JSONRPCMessage) => void
  process: SandboxProcess | undefined
  exit: SandboxExit | undefined
  readonly #launch: () => Promise<SandboxProcess>
  readonly #buffer = new ReadBuffer()
  #launching: Promise<SandboxProcess> | undefined
  #channel: Duplex | undefined

  /** `onBytes` is told of all that arrives, and throws to end a flood. */
  constructor(
    launch: (connect: (channel: Duplex) => void) => Promise<SandboxProcess>,
    onBytes: (count: number) => void,
  ) {
    const connect = (channel: Duplex) => {
      this.#channel = channel.on('data', (bytes: Buffer) => {
        try {
          onBytes(bytes.length)
          this.#buffer.append(bytes)
        } catch {
          channel.destroy()
          void this.close()
          return
        }
        this.#deliver()
      })
    }
    this.#launch = () => launch(connect)
  }

  async start(): Promise<void> {
    this.process = await (this.#launching = this.#launch())
    void this.process.exited.then((exit) => {
      this.exit = exit
      this.onclose?.()
    })
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#channel?.write(serializeMessage(message))
  }

  async close(): Promise<void> {
    this.#channel?.end()
    await (await this.#launching?.catch(() => undefined))?.stop()
  }

  #deliver(): void {
    for (;;) {
      try {
        const message = this.#buffer.readMessage()
        if (!message) return
        this.onmessage?.(message)
      } catch {
        // Many servers print a banner on standard output. A line that is no message is skipped.
      }
    }
  }
}
