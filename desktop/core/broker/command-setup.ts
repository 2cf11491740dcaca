// What makes a command's clients reach the broker, and trust it.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { getCACertificates } from 'node:tls'
import { type Address, formatAddress, isLoopback } from '../base/address.ts'
import { noProxyBut } from './http/user-proxy.ts'
import { certificatesIn } from './trust.ts'

/** Each names the whole list of authorities for some clients: OpenSSL and Go, curl, Python's requests, git. */
const BUNDLES = ['SSL_CERT_FILE', 'CURL_CA_BUNDLE', 'REQUESTS_CA_BUNDLE', 'GIT_SSL_CAINFO']

/** Stripe's SDK, any client with its own agent, and `fetch` before Node 24 ignore the proxy variables. */
const preload = (
  ports: Record<string, number>,
  authority: string,
) => `// Written by Cofre: sends connections for lent hosts to its broker.
const ports = ${JSON.stringify(ports)}
const { prototype } = require('node:net').Socket
const { connect } = prototype
prototype.connect = function (...given) {
  const args = Array.isArray(given[0]) ? given[0] : given
  const options = typeof args[0] === 'object' ? args[0] : { port: args[0], host: typeof args[1] === 'string' && args[1] }
  const port = options && !options.path && ports[String(options.host || 'localhost').toLowerCase() + ' ' + options.port]
  if (!port) return connect.apply(this, given)
  return connect.call(this, { ...options, host: '127.0.0.1', port }, args.find((arg) => typeof arg === 'function'))
}
// Turborepo passes NODE_OPTIONS on to its tasks, and drops NODE_EXTRA_CA_CERTS.
if (!process.env.NODE_EXTRA_CA_CERTS?.startsWith(__dirname)) {
  const tls = require('node:tls')
  const { createSecureContext } = tls
  tls.createSecureContext = (options) => {
    const secure = createSecureContext(options)
    if (!options?.ca) secure.context.addCACert(${JSON.stringify(authority)})
    return secure
  }
}
`

function write(folder: string, name: string, text: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  writeFileSync(join(folder, name), text)
  return join(folder, name)
}

/** Adds the broker's authority to those that each client trusts already. */
export function trustVariables(
  folder: string,
  env: NodeJS.ProcessEnv,
  authority: string,
): Record<string, string> {
  const bundle = (name: string, others: string[]) =>
    write(folder, `${name}.crt`, `${[authority, ...others].join('\n')}\n`)
  const variables = { NODE_EXTRA_CA_CERTS: bundle('node', certificatesIn(env.NODE_EXTRA_CA_CERTS)) }
  const lists = [...Map.groupBy(BUNDLES, (name) => env[name] ?? env.SSL_CERT_FILE)].flatMap(
    ([own, names], at) => {
      const usual = () => [...new Set([...getCACertificates('system'), ...getCACertificates('bundled')])]
      const path = bundle(`bundle-${at}`, own ? certificatesIn(own) : usual())
      return names.map((name) => [name, path])
    },
  )
  return { ...variables, ...Object.fromEntries(lists) }
}

/** `routes` pairs each lent host with the broker's port for it. */
export function proxyVariables(
  folder: string,
  env: NodeJS.ProcessEnv,
  proxy: Address & { login: string },
  routes: { address: Address; port: number }[],
  authority: string,
): Record<string, string> {
  const url = `http://${proxy.login}@${formatAddress(proxy)}`
  const ports = Object.fromEntries(
    routes.map(({ address, port }) => [`${address.host} ${address.port}`, port]),
  )
  const lent = routes.map(({ address }) => address)
  const variables = {
    HTTPS_PROXY: url,
    NO_PROXY: noProxyBut(lent, env),
    ...(lent.some(({ host }) => isLoopback(host)) && { HTTP_PROXY: url }),
  }
  return {
    ...variables,
    ...Object.fromEntries(Object.entries(variables).map(([name, value]) => [name.toLowerCase(), value])),
    NODE_OPTIONS: `--require ${JSON.stringify(write(folder, 'preload.cjs', preload(ports, authority)))}`,
  }
}
