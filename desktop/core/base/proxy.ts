// The user's proxy. Node's own `proxyEnv` needs 22.21 or 24.5, and Cofre runs on older ones too.
import type { Agent } from 'node:http'
import { hostOf, isLoopback } from './address.ts'
import { CofreError } from './errors.ts'

const setting = (env: NodeJS.ProcessEnv, name: string) => (env[name] || env[name.toUpperCase()] || '').trim()

/** An entry of NO_PROXY covers a host and its subdomains, on one port if it names one. */
function isExempt({ hostname, port, protocol }: URL, list: string): boolean {
  const names = [`.${hostname}`, `.${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`]
  return (list.toLowerCase().match(/[^\s,]+/g) ?? []).some(
    (entry) => entry === '*' || names.some((name) => name.endsWith(entry.replace(/^\*?\.?/, '.'))),
  )
}

/** The proxy that a request must go through, if any. One to this computer never does. */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv): URL | undefined {
  const name = url.protocol === 'https:' ? 'https_proxy' : 'http_proxy'
  const address = setting(env, name)
  if (!address || isLoopback(hostOf(url)) || isExempt(url, setting(env, 'no_proxy'))) return undefined
  const proxy = URL.parse(address.includes('://') ? address : `http://${address}`)
  if (proxy && /^https?:$/.test(proxy.protocol)) return proxy
  throw new CofreError({
    en: `${name.toUpperCase()} must be an http:// or https:// address.`,
    pt: `${name.toUpperCase()} deve ser um endereço http:// ou https://.`,
  })
}

export async function proxyAgent(url: URL, proxy: URL): Promise<Agent> {
  return url.protocol === 'https:'
    ? new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, { keepAlive: true })
    : new (await import('http-proxy-agent')).HttpProxyAgent(proxy, { keepAlive: true })
}
