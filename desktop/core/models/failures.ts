import * as z from 'zod'
import { hasCode, messageOf } from '../base/errors.ts'
import { type Connection, ModelError, parseArgs } from './model.ts'

const TOO_LONG =
  /context.{0,20}(length|window|size|limit)|prompt is too long|maximum prompt length|too many (input )?tokens|input token count.{0,30}exceeds/i

const ErrorBody = z.object({ error: z.union([z.string(), z.object({ message: z.string() })]) })

/** What the provider said, or all of its answer where that has a shape of its own. Some quote the key that they were sent, whole or in part. */
export function providerMessage(body: unknown, key: string | undefined): string {
  const error =
    ErrorBody.safeParse(body).data?.error ??
    (typeof body === 'string' ? body : JSON.stringify(body).replace(/^\{\}$/, ''))
  const message = typeof error === 'string' ? error : error.message
  return (key ? message.replaceAll(key, '[key]') : message).replace(/\s+/g, ' ').trim().slice(0, 400)
}

export function refusal(
  connection: Connection,
  status: number,
  body: string,
  retryAfter?: string,
): ModelError {
  const detail = `${status} ${providerMessage(parseArgs(body), connection.key)}`.trim()
  if (status === 401 || status === 403) {
    return new ModelError(
      connection.key
        ? {
            en: `The model's provider did not accept the key (${status}). Check it in Settings → Model, or COFRE_MODEL_KEY.`,
            pt: `O provedor do modelo não aceitou a chave (${status}). Confira em Configurações → Modelo, ou COFRE_MODEL_KEY.`,
          }
        : missingKey,
      'none',
    )
  }
  if (status === 404) {
    const text = {
      en: `${connection.baseUrl} does not know that model or path (${detail}). Check the model's name, and that the address ends in /v1.`,
      pt: `${connection.baseUrl} não conhece esse modelo ou caminho (${detail}). Confira o nome do modelo e se o endereço termina em /v1.`,
    }
    return new ModelError(text, 'none')
  }
  const text = {
    en: `The model's provider answered: ${detail}`,
    pt: `O provedor do modelo respondeu: ${detail}`,
  }
  const passing = status === 408 || status === 429 || status >= 500
  if (status === 413 || (status !== 429 && TOO_LONG.test(body))) return new ModelError(text, 'compact')
  // OpenAI reports an empty account as 429, and waiting does not mend that.
  if (!passing || body.includes('insufficient_quota')) return new ModelError(text, 'none')
  return new ModelError(text, 'retry', retryAfter ? waitFor(retryAfter) : undefined)
}

/** Retry-After is a number of seconds or a date (RFC 9110, section 10.2.3). */
function waitFor(retryAfter: string): number | undefined {
  const ms = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now()
  return ms >= 0 ? ms : undefined
}

export const missingKey = {
  en: 'The model needs an API key. Add it in Settings → Model, or set COFRE_MODEL_KEY.',
  pt: 'O modelo precisa de uma chave de API. Informe-a em Configurações → Modelo, ou defina COFRE_MODEL_KEY.',
}

export function unreachable({ baseUrl }: Connection, error: unknown): ModelError {
  const cause = messageOf(error) || 'connection refused'
  const text = {
    en: `Cofre could not reach the model at ${baseUrl} (${cause}).`,
    pt: `O Cofre não conseguiu acessar o modelo em ${baseUrl} (${cause}).`,
  }
  return new ModelError(text, hasCode(error, 'ECONNRESET', 'EPIPE') ? 'retry' : 'reconnect')
}

export const brokenStream = (cause: string): ModelError =>
  new ModelError(
    {
      en: `The model's reply broke off (${cause}).`,
      pt: `A resposta do modelo foi interrompida (${cause}).`,
    },
    TOO_LONG.test(cause) ? 'compact' : 'retry',
  )

export const notAModel = ({ baseUrl }: Connection): ModelError =>
  new ModelError(
    {
      en: `${baseUrl} did not answer as a model's API does. Check the address and the provider.`,
      pt: `${baseUrl} não respondeu como a API de um modelo. Confira o endereço e o provedor.`,
    },
    'none',
  )

export const endlessReply = (): ModelError =>
  new ModelError(
    {
      en: "The model's reply was too long, so Cofre ended it.",
      pt: 'A resposta do modelo era longa demais, e o Cofre a encerrou.',
    },
    'none',
  )
