import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import { createServer as createTlsServer } from 'node:https'
import forge from 'node-forge'
import { onTestFinished } from 'vitest'

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return server.address().port
}

/** A TLS server in front of a plain one, with a certificate of its own making. */
export async function withTls(url, host) {
  const keys = forge.pki.rsa.generateKeyPair(2048)
  const made = Object.assign(forge.pki.createCertificate(), { publicKey: keys.publicKey, serialNumber: '01' })
  made.validity.notAfter.setFullYear(new Date().getFullYear() + 1)
  made.setSubject([{ name: 'commonName', value: host }])
  made.setIssuer(made.subject.attributes)
  made.sign(keys.privateKey, forge.md.sha256.create())
  const cert = forge.pki.certificateToPem(made)
  const server = createTlsServer({ cert, key: forge.pki.privateKeyToPem(keys.privateKey) })
  server.on('request', (request, response) =>
    request.pipe(
      forward(url + request.url, { method: request.method, headers: request.headers }, (reply) => {
        reply.pipe(response.writeHead(reply.statusCode, reply.headers))
      }),
    ),
  )
  return { cert, port: await listen(server) }
}

/** A proxy that reaches no host: `handle` answers each CONNECT. */
export async function startProxy(handle) {
  const asked = []
  const server = createServer().on('connect', (request, socket) => {
    asked.push([request.url, request.headers['proxy-authorization']])
    onTestFinished(() => void socket.destroy())
    handle(socket.on('error', () => {}))
  })
  return { asked, server, address: `127.0.0.1:${await listen(server)}` }
}
