// What an answer other than 200 means to the user, and whether it is worth asking again.
import type { IncomingMessage } from 'node:http'
import * as z from 'zod'
import { isNamed, providerAt } from '../../../shared-schema/providers.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { isWebPage, PERMANENT, missingKey, notAModel, TOO_LONG, webPage } from './failures.ts'
import { type Connection, ModelError, jsonOrText } from './model.ts'

/** OpenRouter's message says only that the model's host failed; the host's own words are in `raw`. */
const Described = z
  .object({ message: z.string(), metadata: z.object({ raw: z.string() }).optional().catch(undefined) })
  .transform(({ message, metadata }) => (metadata ? `${message}: ${metadata.raw}` : message))
const ErrorBody = z.union([
  z.string(),
  z.object({ error: z.union([z.string(), Described]) }).transform(({ error }) => error),
  Described,
])

/** What the provider said, or all of its answer where that has a shape of its own. Some quote the key. */
export function providerMessage(body: unknown, key: string | undefined): string {
  // Gemini may put its error in a list.
  const message =
    ErrorBody.safeParse(Array.isArray(body) ? body[0] : body).data ??
    JSON.stringify(body).replace(/^\{\}$/, '')
  return (key ? message.replaceAll(key, '[key]') : message).replace(/\s+/g, ' ').trim().slice(0, 400)
}

export const statusError = (connection: Connection, response: IncomingMessage, body: string): ModelError =>
  Object.assign(withRemedy(connection, response, body), { status: response.statusCode })

function withRemedy(connection: Connection, response: IncomingMessage, body: string): ModelError {
  const { statusCode: status = 0, headers } = response
  const text = describe(connection, response, body)
  if (status === 413 || (status !== 429 && TOO_LONG.test(body))) return new ModelError(text, 'compact')
  const transient = status === 408 || status === 429 || status >= 500
  if (!transient || PERMANENT.test(body)) return new ModelError(text, 'none')
  return new ModelError(
    text,
    'retry',
    headers['retry-after'] ? retryAfterMs(headers['retry-after']) : undefined,
  )
}

function describe(connection: Connection, response: IncomingMessage, body: string): Localized {
  const { baseUrl, key } = connection
  const { statusCode: status = 0, headers } = response
  if (status >= 300 && status < 400) {
    // The query may hold a token.
    const target = URL.parse(headers.location ?? '', baseUrl)?.href.replace(/[?#].*/, '')
    return {
      en: `${baseUrl} answered with a redirect to ${target} (${status}), which Cofre does not follow. Check the address.`,
      pt: `${baseUrl} respondeu com um redirecionamento para ${target} (${status}), que o Cofre não segue. Confira o endereço.`,
    }
  }
  if (isWebPage(response) || /^\s*</.test(body)) return webPage(connection, status)
  if (status === 401) return key ? BAD_KEY : missingKey
  const detail = `${status} ${providerMessage(jsonOrText(body), key)}`.trim()
  if (status === 404) {
    return {
      en: `${baseUrl} does not know that model or path (${detail}). Check the model's name, and the address, which usually ends in /v1.`,
      pt: `${baseUrl} não conhece esse modelo ou caminho (${detail}). Confira o nome do modelo e o endereço, que costuma terminar em /v1.`,
    }
  }
  return answered(detail, status === 400 ? adviceFor(connection, body) : undefined)
}

const answered = (detail: string, advice?: Localized): Localized => ({
  en: `The model's provider answered: ${detail}${advice?.en ?? ''}`,
  pt: `O provedor do modelo respondeu: ${detail}${advice?.pt ?? ''}`,
})

/** A 200 that is no stream. Some gateways send their errors so. */
export function notAStream(connection: Connection, response: IncomingMessage, body: string): ModelError {
  const json = jsonOrText(body) as { error?: unknown } | null
  if (!json?.error) return notAModel(connection, response)
  const text = answered(providerMessage(json, connection.key))
  return new ModelError(text, TOO_LONG.test(body) ? 'compact' : 'none')
}

/** It leaves out the provider's words, since these often quote a part of the key. */
const BAD_KEY = {
  en: "The model's provider did not accept the key (401). Check it in Settings → Model, or COFRE_MODEL_KEY.",
  pt: 'O provedor do modelo não aceitou a chave (401). Confira em Configurações → Modelo, ou COFRE_MODEL_KEY.',
}

function adviceFor({ provider, baseUrl }: Connection, body: string): Localized | undefined {
  if (body.includes('anthropic-workspace-id')) {
    return {
      en: ' Give the workspace ID in Settings → Model → Advanced, or set ANTHROPIC_WORKSPACE_ID.',
      pt: ' Informe o ID do workspace em Configurações → Modelo → Avançado, ou defina ANTHROPIC_WORKSPACE_ID.',
    }
  }
  const owner = providerAt(baseUrl)
  if (isNamed(provider) || !owner || !isNamed(owner)) return undefined
  return {
    en: ` Set COFRE_PROVIDER=${owner}, in place of COFRE_MODEL_URL, to use this provider's own format.`,
    pt: ` Defina COFRE_PROVIDER=${owner}, no lugar de COFRE_MODEL_URL, para usar o formato deste provedor.`,
  }
}

/** Retry-After is a number of seconds or a date (RFC 9110, section 10.2.3). */
function retryAfterMs(retryAfter: string): number | undefined {
  const ms = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now()
  return ms >= 0 ? ms : undefined
}
