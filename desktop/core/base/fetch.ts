import { proxyFor } from './proxy.ts'

type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>

/** `fetch` through the user's proxy, which Node's own ignores unless it was started with a flag. */
export const fetchFor =
  (env: NodeJS.ProcessEnv): Fetch =>
  async (url, init) => {
    const proxy = proxyFor(new URL(url), env)
    if (!proxy) return fetch(url, init)
    const undici = await import('undici')
    const options = {
      ...init,
      headers: [...new Headers(init?.headers)],
      dispatcher: new undici.ProxyAgent(proxy.href),
    }
    const { body, status, statusText, headers } = await undici.fetch(
      url,
      options as Parameters<typeof undici.fetch>[1],
    )
    return new Response(body as ReadableStream | null, { status, statusText, headers: [...headers] })
  }
