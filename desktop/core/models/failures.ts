import type { IncomingMessage } from 'node:http'
import type { Localized } from '../../../shared-schema/text.ts'
import { hasCode, messageOf } from '../base/errors.ts'
import { type Connection, ModelError } from './model.ts'

export const TOO_LONG =
  /context.{0,20}(length|window|size|limit)|prompt is too long|maximum prompt length|too many (input )?tokens|input token count.{0,30}exceeds/i

/** Error codes that waiting does not mend. OpenAI sends them as 429, or inside a stream. */
export const PERMANENT = /insufficient_quota|invalid_prompt|\w+_policy\b|policy_violation/

/** The error types of a 4xx status. Inside a stream the status is 200, so only the type tells that a retry is futile. */
const CLIENT_ERROR = /"(?:invalid_request|authentication|billing|permission|not_found)_error"/

export const missingKey = {
  en: 'The model needs an API key. Add it in Settings → Model, or set COFRE_MODEL_KEY.',
  pt: 'O modelo precisa de uma chave de API. Informe-a em Configurações → Modelo, ou defina COFRE_MODEL_KEY.',
}

export function unreachable({ baseUrl }: Connection, error: Error, proxy: URL | undefined): ModelError {
  const cause = messageOf(error) || 'connection refused'
  const { code = '' } = error as NodeJS.ErrnoException
  if (/CERT|UNABLE_TO_(GET|VERIFY)/.test(code)) {
    const text = {
      en: `The TLS certificate of ${baseUrl} is not trusted (${cause}), so nothing was sent. If your network has a certificate authority of its own, name its file in NODE_EXTRA_CA_CERTS.`,
      pt: `O certificado TLS de ${baseUrl} não é confiável (${cause}), então nada foi enviado. Se a sua rede tem uma autoridade certificadora própria, indique o arquivo dela em NODE_EXTRA_CA_CERTS.`,
    }
    return new ModelError(text, 'none')
  }
  if (/WRONG.VERSION.NUMBER|PACKET.LENGTH.TOO.LONG/i.test(code + cause)) {
    const text = {
      en: `${baseUrl} does not speak TLS. If it is a local server, start its address with http://.`,
      pt: `${baseUrl} não usa TLS. Se for um servidor local, comece o endereço com http://.`,
    }
    return new ModelError(text, 'none')
  }
  const text = {
    en: `Cofre could not reach the model at ${baseUrl}${proxy ? ` through the proxy at ${proxy.host}` : ''} (${cause}).`,
    pt: `O Cofre não conseguiu acessar o modelo em ${baseUrl}${proxy ? ` pelo proxy em ${proxy.host}` : ''} (${cause}).`,
  }
  return new ModelError(text, hasCode(error, 'ECONNRESET', 'EPIPE') ? 'retry' : 'reconnect')
}

export const proxyRefusal = (proxy: URL, target: URL, status: number): ModelError =>
  new ModelError(
    {
      en: `The proxy at ${proxy.host} did not connect Cofre to ${target.host} (${status}). Check HTTPS_PROXY and its login.`,
      pt: `O proxy em ${proxy.host} não conectou o Cofre a ${target.host} (${status}). Confira HTTPS_PROXY e o login dele.`,
    },
    status >= 500 ? 'reconnect' : 'none',
  )

/** `event` is the provider's whole error, where `cause` is only its message. */
export const brokenStream = (cause: string, event = cause): ModelError =>
  new ModelError(
    {
      en: `The model's reply broke off (${cause}).`,
      pt: `A resposta do modelo foi interrompida (${cause}).`,
    },
    TOO_LONG.test(event) ? 'compact' : PERMANENT.test(event) || CLIENT_ERROR.test(event) ? 'none' : 'retry',
  )

export const isWebPage = ({ headers }: IncomingMessage): boolean => /html/.test(headers['content-type'] ?? '')

export const webPage = ({ baseUrl }: Connection, status: number): Localized => ({
  en: `${baseUrl} answered with a web page (${status}), not as a model's API does. Check the address, and whether a proxy or a sign-in page is in the way.`,
  pt: `${baseUrl} respondeu com uma página da web (${status}), não como a API de um modelo. Confira o endereço e se há um proxy ou uma página de login no caminho.`,
})

export function notAModel(connection: Connection, response: IncomingMessage): ModelError {
  const text = {
    en: `${connection.baseUrl} did not answer as a model's API does. Check the address and the provider.`,
    pt: `${connection.baseUrl} não respondeu como a API de um modelo. Confira o endereço e o provedor.`,
  }
  return new ModelError(isWebPage(response) ? webPage(connection, 200) : text, 'none')
}

export const endlessReply = (): ModelError =>
  new ModelError(
    {
      en: "The model's reply was too long, so Cofre ended it.",
      pt: 'A resposta do modelo era longa demais, e o Cofre a encerrou.',
    },
    'none',
  )

export const refused = (cause: string): Localized => ({
  en: `The model refused, or its provider filtered the reply (${cause}). Nothing in that reply was run.`,
  pt: `O modelo recusou, ou o provedor filtrou a resposta (${cause}). Nada dessa resposta foi executado.`,
})
