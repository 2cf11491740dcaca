import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Transform } from 'node:stream'
import { createBrotliDecompress, createUnzip, createZstdDecompress, constants } from 'node:zlib'
import type { Redaction } from '../../secrets/lending/redaction.ts'
import { problems } from '../problems.ts'

/** Headers that are about one connection (RFC 9110, 7.6.1). Node answers `Expect` itself. */
const HOP_BY_HOP = /^(?:connection|keep-alive|proxy-\w+|te|trailer|transfer-encoding|upgrade|expect)$/i

export function endToEnd({ rawHeaders }: IncomingMessage): [name: string, value: string][] {
  return rawHeaders.flatMap((name, at): [string, string][] =>
    at % 2 || HOP_BY_HOP.test(name) ? [] : [[name, rawHeaders[at + 1]!]],
  )
}

/** Without this, the body of a GET would be read as a second request. */
export const framingOf = ({ headers }: IncomingMessage): string[] =>
  headers['transfer-encoding'] ? ['transfer-encoding', 'chunked'] : []

const unzip = () => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH })
const DECODERS = new Map<string, () => Transform>([
  ['gzip', unzip],
  ['x-gzip', unzip],
  ['deflate', unzip],
  ['br', () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
  ['zstd', () => createZstdDecompress()],
])

/** What undoes a reply's compression. Throws for one that cannot be undone. */
function decodersFor({ headers }: IncomingMessage): Transform[] {
  const codings = `${headers['content-encoding'] ?? ''},${headers['transfer-encoding'] ?? ''}`.toLowerCase()
  return (codings.match(/[^\s,]+/g) ?? [])
    .filter((coding) => coding !== 'identity' && coding !== 'chunked')
    .reverse()
    .map((coding) => {
      if (!DECODERS.has(coding)) throw problems.unreadable('A reply in an unknown encoding')
      return DECODERS.get(coding)!()
    })
}

/** Streams a reply to the command, with every real value in it turned back into its stand-in. */
export function answer(reply: IncomingMessage, response: ServerResponse, redaction: Redaction): void {
  const decoders = decodersFor(reply)
  const resized = decoders.length > 0 || !redaction.keepsLength
  const headers = endToEnd(reply).filter(
    ([name]) => !(resized && /^content-(?:length|encoding)$/i.test(name)),
  )
  const texts = headers.flat().map((text) => redaction.text(text))
  response.writeHead(reply.statusCode!, redaction.text(reply.statusMessage ?? ''), texts)
  if (!reply.headers['content-length']) response.flushHeaders()
  const steps: Transform[] = [...decoders, redaction.stream()]
  for (const step of [reply, ...steps]) step.on('error', () => response.destroy())
  steps.reduce<NodeJS.ReadableStream>((from, to) => from.pipe(to), reply).pipe(response)
}

/** In the shape from which the SDKs of Stripe, OpenAI and Anthropic take their message. */
export function refuse(response: ServerResponse, status: number, message: string): void {
  if (response.headersSent) return void response.destroy()
  response.writeHead(status, {
    'content-type': 'application/json',
    'stripe-should-retry': 'false',
    'x-should-retry': 'false',
  })
  response.end(`${JSON.stringify({ error: { type: 'api_error', message } })}\n`)
}
