import { once } from 'node:events'
import * as http from 'node:http'
import * as https from 'node:https'
import type { LookupFunction } from 'node:net'
import { pipeline, type Readable } from 'node:stream'
import { MIMEType } from 'node:util'
import { createUnzip } from 'node:zlib'
import { hasCode, messageOf } from '../../base/errors.ts'
import { version } from '../../base/installation.ts'
import { proxyAgent, proxyFor } from '../../base/proxy.ts'
import { isPrivateIp, looksPrivate, parseAddress, type Resolve, resolveHost } from './address.ts'

const MAX_MEGABYTES = 2
const MAX_REDIRECTS = 5
const SECONDS = 30
const TEXT = /^text\/|[/+](json|xml|yaml|javascript)$/

export interface Page {
  url: URL
  status: number
  isHtml: boolean
  text: string
}

interface Options {
  env: NodeJS.ProcessEnv
  signal: AbortSignal
  /** Throws unless the user allows it. Called for each redirect, and for a name that turns out private. */
  admit(url: URL, isPrivate: boolean): Promise<void>
  resolve?: Resolve
}

/** Only the addresses that were judged are used, so a second lookup cannot swap in a private one. */
async function route(url: URL, { env, admit, resolve = resolveHost }: Options): Promise<http.RequestOptions> {
  const proxy = proxyFor(url, env)
  // Behind a proxy this computer may be unable to look up outside names.
  const addresses = await resolve(url).catch((error: unknown) => {
    if (proxy) return []
    throw new Error(`${url.hostname} could not be looked up.`, { cause: error })
  })
  if (!looksPrivate(url) && addresses.some(({ address }) => isPrivateIp(address))) await admit(url, true)
  if (proxy) return { agent: await proxyAgent(url, proxy) }
  const lookup: LookupFunction = (_name, { all }, done) =>
    all ? done(null, addresses) : done(null, addresses[0]!.address, addresses[0]!.family)
  return { agent: false, lookup }
}

async function readBody(response: http.IncomingMessage): Promise<Pick<Page, 'isHtml' | 'text'>> {
  const type = new MIMEType(response.headers['content-type'] || 'text/plain')
  if (!TEXT.test(type.essence)) throw new Error(`it is ${type.essence}, and this tool reads only text`)
  const zipped = /gzip|deflate/.test(response.headers['content-encoding'] ?? '')
  const body: Readable = zipped ? pipeline(response, createUnzip(), () => {}) : response
  const pieces: Buffer[] = []
  let size = 0
  for await (const piece of body) {
    if ((size += piece.length) > MAX_MEGABYTES * 2 ** 20) throw new Error(`it is over ${MAX_MEGABYTES} MB`)
    pieces.push(piece)
  }
  const text = new TextDecoder(type.params.get('charset') ?? undefined).decode(Buffer.concat(pieces))
  return { isHtml: /html/.test(type.subtype), text }
}

async function get(url: URL, options: Options): Promise<Page | URL> {
  const routed = await route(url, options)
  const timeout = AbortSignal.timeout(SECONDS * 1000)
  const request = (url.protocol === 'https:' ? https : http).get(url, {
    ...routed,
    signal: AbortSignal.any([options.signal, timeout]),
    headers: {
      'user-agent': `cofre/${version}`,
      accept: 'text/markdown, text/html;q=0.9, */*;q=0.5',
      'accept-encoding': 'gzip',
    },
  })
  try {
    const [response] = (await once(
      request.on('error', () => {}),
      'response',
    )) as [http.IncomingMessage]
    const { statusCode: status = 0, headers } = response
    if (status >= 300 && status < 400 && headers.location) return parseAddress(headers.location, url)
    return { url, status, ...(await readBody(response)) }
  } catch (error) {
    options.signal.throwIfAborted()
    const cause = timeout.aborted
      ? `it took over ${SECONDS} s`
      : hasCode(error, 'ECONNREFUSED')
        ? 'nothing listens there'
        : messageOf(error)
    throw new Error(`${url.href} could not be fetched: ${cause}`)
  } finally {
    request.destroy()
  }
}

/** A GET with no cookie and no credential. The caller has admitted `start` by its spelling. */
export async function download(start: URL, options: Options): Promise<Page> {
  let next = await get(start, options)
  for (let redirects = 0; next instanceof URL; redirects++) {
    if (redirects === MAX_REDIRECTS)
      throw new Error(`${start.href} redirects more than ${MAX_REDIRECTS} times.`)
    await options.admit(next, looksPrivate(next))
    next = await get(next, options)
  }
  return next
}
