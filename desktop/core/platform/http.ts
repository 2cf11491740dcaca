import { text } from 'node:stream/consumers'
import type * as z from 'zod'
import type { Localized } from '../../../shared-schema/text.ts'
import { CofreError, describeIssues, messageOf } from '../base/errors.ts'

const MAX_REPLY_MIB = 2

export interface Call {
  method?: string
  /** Sent as a form if it is `URLSearchParams`, else as JSON. */
  body?: unknown
  token?: string
  signal?: AbortSignal
  /** For the whole reply, however slowly it comes. */
  seconds?: number
}

export interface Reply {
  origin: string
  status: number
  ok: boolean
  /** Undefined if it was empty. */
  data: unknown
}

/** One JSON exchange with a server that may be down, slow or hostile. */
export async function exchange(url: string, call: Call = {}): Promise<Reply> {
  const { method, body, token, signal, seconds = 20 } = call
  const { origin } = new URL(url)
  const timeout = AbortSignal.timeout(seconds * 1000)
  const json = body !== undefined && !(body instanceof URLSearchParams)
  try {
    const response = await fetch(url, {
      method: method ?? (body === undefined ? 'GET' : 'POST'),
      headers: {
        ...(json && { 'content-type': 'application/json' }),
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: json ? JSON.stringify(body) : (body as URLSearchParams | undefined),
      // Following one would take the token or the password somewhere that nobody checked.
      redirect: 'manual',
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    })
    return { origin, status: response.status, ok: response.ok, data: await readJson(origin, response) }
  } catch (error) {
    signal?.throwIfAborted()
    if (error instanceof CofreError) throw error
    throw unreachable(origin, timeout.aborted ? `timed out after ${seconds} s` : causeOf(error))
  }
}

/** The reply's data, if it has the shape that it should. */
export function expectReply<T>(reply: Reply, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(reply.data)
  if (parsed.success) return parsed.data
  const issues = plain(describeIssues(parsed.error))
  throw badReply(reply.origin, {
    en: `sent a reply that Cofre does not understand (${issues})`,
    pt: `enviou uma resposta que o Cofre não entende (${issues})`,
  })
}

/** A server's words, made short and safe to print on a terminal. */
export const plain = (words: string): string => words.slice(0, 400).replace(/[\p{Cc}\p{Cf}]+/gu, ' ')

export const badReply = (origin: string, what: Localized): CofreError =>
  new CofreError(
    {
      en: `${origin} ${what.en}. Check the platform’s address.`,
      pt: `${origin} ${what.pt}. Confira o endereço da plataforma.`,
    },
    { code: 'bad-reply' },
  )

async function readJson(origin: string, { status, body }: Response): Promise<unknown> {
  if (status >= 300 && status < 400) {
    await body?.cancel()
    throw badReply(origin, {
      en: `answered with a redirect (HTTP ${status}), which Cofre does not follow`,
      pt: `respondeu com um redirecionamento (HTTP ${status}), que o Cofre não segue`,
    })
  }
  const content = body ? await text(limited(origin, body)) : ''
  try {
    return content ? JSON.parse(content) : undefined
  } catch {
    throw badReply(origin, {
      en: `answered HTTP ${status} with something that is not JSON`,
      pt: `respondeu HTTP ${status} com algo que não é JSON`,
    })
  }
}

async function* limited(origin: string, body: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let size = 0
  for await (const chunk of body) {
    size += chunk.length
    if (size > MAX_REPLY_MIB * 2 ** 20) {
      throw badReply(origin, {
        en: `sent a reply that is too large (over ${MAX_REPLY_MIB} MiB)`,
        pt: `enviou uma resposta grande demais (mais de ${MAX_REPLY_MIB} MiB)`,
      })
    }
    yield chunk
  }
}

/** `fetch` says only "fetch failed"; the reason is one level down. */
function causeOf(error: unknown): string {
  const cause = (error instanceof Error && error.cause) || error
  return plain(messageOf(cause) || String((cause as NodeJS.ErrnoException).code))
}

const unreachable = (origin: string, cause: string): CofreError =>
  new CofreError(
    {
      en: `Could not reach ${origin} (${cause}). Check your connection and the platform’s address.`,
      pt: `Não foi possível acessar ${origin} (${cause}). Confira a conexão e o endereço da plataforma.`,
    },
    { code: 'unreachable' },
  )
