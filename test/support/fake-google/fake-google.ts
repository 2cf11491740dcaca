// Google's endpoints as production behaves, where the Auth emulator is lenient: real signatures, rules for
// names, paged lists, secrets in replies, and failures on demand.
import { getRequestListener } from '@hono/node-server'
import { Hono } from 'hono'
import { adminRoutes } from './admin-routes.ts'
import { clientRoutes } from './client-routes.ts'
import { errorReply } from './replies.ts'
import { certificate, idToken, keyPair, random, seconds } from './signing.ts'

let keys

export class FakeGoogle {
  projectId = 'cofre-test-project'
  apiKey = `AIza${random(35)}`
  signerKey = random(64)
  passwordHash = random(64)
  authorizedDomains = ['localhost', `${this.projectId}.firebaseapp.com`]
  billing = true
  multiTenancy = true
  hasRole = true
  /** The role is a viewer's. */
  readOnly = false
  tokenSeconds = 3600
  /** How many listings miss a tenant after its creation. */
  listingLag = 0
  forgetsPageTokens = false

  tenants = new Map()
  accessTokens = new Set()
  /** Every OAuth client secret that it was ever sent. */
  clientSecrets = new Set()
  mail = []
  /** The name of every call, in order. One that Google does not have is listed with its address. */
  calls = []

  /**
   * Decides each call's fate from its name. Nothing: it is answered. `{status, message}`: an error.
   * `{reset: true}`: the connection drops. With `after: true`, either one comes after the work is done.
   * `{stall: promise}`: the work waits.
   */
  fault = (_name) => undefined

  constructor() {
    keys ??= { account: keyPair(), signing: keyPair() }
    this.accountKey = keys.account.publicKey
    this.signing = {
      ...keys.signing,
      id: random(40),
      certificate: (keys.certificate ??= certificate(keys.signing)),
    }
    this.serviceAccount = {
      type: 'service_account',
      project_id: this.projectId,
      client_email: `cofre-worker@${this.projectId}.iam.gserviceaccount.com`,
      private_key: keys.account.privateKey,
    }
    this.platformTenant = this.addTenant({ displayName: 'cofre-platform', allowPasswordSignup: true })
    this.app = new Hono().route('/', adminRoutes(this)).route('/', clientRoutes(this))
    this.app.notFound((c) => {
      this.calls.push(`unknown: ${c.req.method} ${c.req.path}`)
      return errorReply(404, 'No such endpoint')
    })
  }

  /** A Node request handler for `/<host>/<path>`. */
  listener = getRequestListener((request, env) => this.app.fetch(request, env), {
    overrideGlobalObjects: false,
  })

  named = (name) => async (c, next) => {
    this.calls.push(name)
    const fault = this.fault(name) ?? {}
    const failing = fault.status || fault.reset
    if (fault.stall) {
      // Read first, so that the work can still be done after the caller has hung up.
      await c.req.arrayBuffer()
      await fault.stall
    }
    if (!failing || fault.after) await next()
    if (fault.reset) c.env.incoming.socket.destroy()
    if (failing)
      c.res = errorReply(fault.status ?? 500, fault.message ?? 'The service is currently unavailable.')
  }

  /** Gives the next calls of this name these faults, one each. */
  failNext(name, ...faults) {
    const earlier = this.fault
    this.fault = (called) => (called === name && faults.length ? faults.shift() : earlier(called))
  }

  count = (name) => this.calls.filter((call) => call === name).length

  addTenant(settings, lag = 0) {
    const id = `${settings.displayName}-${random(5)}`
    if (this.tenants.has(id)) return this.addTenant(settings, lag)
    const tenant = {
      id,
      settings,
      users: new Map(),
      providers: new Map(),
      listedAfter: lag && this.count('list') + lag,
    }
    this.tenants.set(id, tenant)
    return tenant
  }

  /** A verified user, of the platform's tenant unless told otherwise. */
  addUser({ localId = random(28), tenantId = this.platformTenant.id, claims, ...rest } = {}) {
    const user = {
      localId,
      tenantId,
      email: `${localId}@example.com`,
      emailVerified: true,
      createdAt: String(Date.now()),
      validSince: String(seconds() - 60),
      customAttributes: claims && JSON.stringify(claims),
      ...rest,
    }
    this.tenants.get(tenantId).users.set(localId, user)
    return user
  }

  idToken = (user, claims, how) => idToken(this, user, claims, how)

  /** Ends every sign-in that the user has now. */
  revoke(user) {
    user.validSince = String(seconds() + 1)
  }

  /** What must never leave the worker. */
  secrets = () => [
    this.serviceAccount.private_key.split('\n')[5],
    this.signerKey,
    this.passwordHash,
    ...this.accessTokens,
    ...this.clientSecrets,
  ]
}
