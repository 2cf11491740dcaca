import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer as createPlainServer } from 'node:http'
import { createServer } from 'node:https'
import { connect } from 'node:net'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { onTestFinished } from 'vitest'
import { makeCertificates } from './certificates.ts'
import { scratch, workspace } from './workspace.ts'

export const PACKAGES = join(import.meta.dirname, '../../node_modules')

/** Starts a script that names a real API, so that it can reach nothing if the broker does not carry it. */
export const NO_DNS = `const dns = require('node:dns'), { lookup } = dns
  dns.lookup = (host, ...rest) => lookup(host === '127.0.0.1' ? host : require('node:assert').fail('looked up ' + host), ...rest);`

export const dotenv = (values) =>
  Object.entries(values)
    .map(([name, value]) => `${name}=${value}\n`)
    .join('')

async function listening(server) {
  const sockets = new Set()
  server.on('connection', (socket) => sockets.add(socket))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  return server.address().port
}

/**
 * A server that plays an API, and a proxy that leads `hosts` to it and leads nowhere else.
 * `env` makes Cofre use that proxy and trust the server.
 */
export async function startApi(handle, { hosts = [], secure = true } = {}) {
  const { ca, options } = makeCertificates(scratch(), hosts)
  const requests = []
  const onRequest = (request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers })
    return handle(request, response)
  }
  const port = await listening(secure ? createServer(options, onRequest) : createPlainServer(onRequest))
  const tunnels = []
  const proxy = createPlainServer((_request, response) => response.writeHead(403).end())
  proxy.on('connect', ({ url, headers }, client) => {
    tunnels.push({ url, login: headers['proxy-authorization'] })
    client.on('error', () => {})
    if (!hosts.includes(url.replace(/:443$/, ''))) return client.end('HTTP/1.1 403 Forbidden\r\n\r\n')
    client.write('HTTP/1.1 200 OK\r\n\r\n')
    client.pipe(connect(port, '127.0.0.1').on('error', () => client.destroy())).pipe(client)
  })
  const proxyHost = `127.0.0.1:${await listening(proxy)}`
  const env = { NODE_EXTRA_CA_CERTS: ca, HTTPS_PROXY: `http://${proxyHost}` }
  return { port, host: `localhost:${port}`, ca, requests, tunnels, proxyHost, env }
}

/** A project with these values in `.env`, whose broker is used directly: no scrubber comes after it. */
export function openBroker(values, { env = {}, files = {} } = {}) {
  const space = workspace({ '.env': dotenv(values), ...files })
  const { project } = space.open(env)
  const sessionId = randomUUID()
  const [uses, problems] = [[], []]
  const borrower = { sessionId, onUse: (use) => uses.push(use), onProblem: ({ en }) => problems.push(en) }
  return {
    space,
    project,
    broker: project.broker,
    sessionId,
    uses,
    problems,
    lend: (name, host) => project.broker.lend({ name, host }),
    /** What a command would be given, for a client in the test's own process. */
    async borrow(more = {}) {
      const { promise: exited, resolve: end } = Promise.withResolvers()
      const started = await project.broker.serve({ ...borrower, command: '', ...more }, async (setup) => ({
        setup,
        exited,
      }))
      onTestFinished(() => (end(), started.exited))
      return { ...started.setup, values: parseEnv(started.setup?.standIns['.env'] ?? '') }
    },
    /** Runs a command in the sandbox, where the tests' packages can be required, and gives its output. */
    async sh(command, more = {}) {
      let output = ''
      const running = await project.broker.serve({ ...borrower, command, ...more }, (setup) =>
        project.sandbox.start({
          ...setup,
          env: { ...setup?.env, NODE_PATH: PACKAGES },
          readable: [...(setup?.readable ?? []), PACKAGES],
          command,
          access: 'work',
          onOutput: (text) => (output += text),
        }),
      )
      await running.exited
      return output
    },
  }
}
