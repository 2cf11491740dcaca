import { isLoopbackUrl } from '../base/address.ts'
import { CofreError } from '../base/errors.ts'

/** A platform's address in its one spelling, with no final slash. Tokens travel to it, so it must be safe. */
export function platformAddress(given: string): string {
  const text = given.trim()
  const url = URL.parse(text)
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new CofreError({
      en: 'The platform’s address must look like https://platform.example.com, with no password or query.',
      pt: 'O endereço da plataforma deve ser como https://plataforma.exemplo.com, sem senha nem parâmetros.',
    })
  }
  if (url.protocol === 'http:' && !isLoopbackUrl(url)) {
    throw new CofreError({
      en: `${url.origin} is not encrypted. A platform needs HTTPS (https://), unless it is on this computer.`,
      pt: `${url.origin} não é criptografado. A plataforma precisa de HTTPS (https://), a menos que esteja neste computador.`,
    })
  }
  return url.href.replace(/\/+$/, '')
}
