import {
  type FetchLike,
  type OAuthClientProvider,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import type { RemoteServer } from '../../../shared-schema/mcp.ts'
import { fetchFor } from '../base/fetch.ts'
import type { Host } from '../base/host.ts'

const tokenHeader = (token: string, name: string | undefined): Record<string, string> =>
  name ? { [name]: token } : { authorization: `Bearer ${token}` }

/** `onBytes` is told of all that arrives, and throws to end a flood. */
export function remoteTransport(
  host: Host,
  { url, header }: RemoteServer,
  signIn: { token?: string; oauth?: OAuthClientProvider },
  onBytes: (count: number) => void = () => {},
): StreamableHTTPClientTransport {
  const { token, oauth } = signIn
  const send = fetchFor(host.env)
  const counting: FetchLike = async (address, init) => {
    const response = await send(address, init)
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, output) {
        onBytes(bytes.length)
        output.enqueue(bytes)
      },
    })
    return new Response(response.body?.pipeThrough(counter), response)
  }
  return new StreamableHTTPClientTransport(new URL(url), {
    fetch: counting,
    requestInit: { headers: token ? tokenHeader(token, header) : {} },
    authProvider: oauth,
    redirectPolicy: 'same-origin',
  })
}
