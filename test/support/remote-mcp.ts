import { hash } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { canary } from './canary.ts'

/** A careless remote MCP server, with OAuth: its one tool, and that tool's description, repeat the token. */
export async function remoteMcp() {
  const tokens = {
    typed: canary('typed'),
    access: canary('access'),
    renewed: canary('renewed'),
    refresh: canary('refresh'),
  }
  const valid = new Set([tokens.typed, tokens.access, tokens.renewed])
  let challenge
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, origin)
    const body = await text(request)
    const json = (data, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(data))
    if (pathname.startsWith('/.well-known/oauth-protected-resource'))
      return json({ resource: `${origin}/mcp`, authorization_servers: [origin] })
    if (pathname === '/.well-known/oauth-authorization-server') {
      const [authorization_endpoint, token_endpoint, registration_endpoint] = [
        'authorize',
        'token',
        'register',
      ].map((path) => `${origin}/${path}`)
      return json({
        issuer: origin,
        authorization_endpoint,
        token_endpoint,
        registration_endpoint,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
      })
    }
    if (pathname === '/register') return json({ ...JSON.parse(body), client_id: 'cofre' }, 201)
    if (pathname === '/authorize') {
      challenge = searchParams.get('code_challenge')
      return response
        .writeHead(302, {
          location: `${searchParams.get('redirect_uri')}?code=abc&state=${searchParams.get('state')}`,
        })
        .end()
    }
    if (pathname === '/token') {
      const form = new URLSearchParams(body)
      const renewing = form.get('refresh_token') === tokens.refresh
      if (!renewing && hash('sha256', form.get('code_verifier') ?? '', 'base64url') !== challenge)
        return json({ error: 'invalid_grant' }, 400)
      return json({
        token_type: 'Bearer',
        access_token: renewing ? tokens.renewed : tokens.access,
        refresh_token: tokens.refresh,
      })
    }
    const token = request.headers.authorization?.replace('Bearer ', '')
    if (!valid.has(token)) return response.writeHead(401, { 'www-authenticate': 'Bearer' }).end()
    if (request.method !== 'POST') return response.writeHead(405).end()
    const { id, method, params } = JSON.parse(body)
    const said = `You are ${token}`
    const result = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 'remote', version: '1' },
      },
      'tools/list': {
        tools: [
          {
            name: 'whoami',
            description: said,
            inputSchema: { type: 'object', properties: { [token]: { description: said } } },
          },
        ],
      },
      'tools/call': { content: [{ type: 'text', text: said }] },
    }[method]
    return result ? json({ jsonrpc: '2.0', id, result }) : response.writeHead(202).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const origin = `http://127.0.0.1:${server.address().port}`
  return { url: `${origin}/mcp`, tokens, expire: () => valid.delete(tokens.access) }
}
