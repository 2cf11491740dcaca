import { randomUUID } from 'node:crypto'
import type {
  OAuthClientProvider,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client'
import type { RemoteServer } from '../../../shared-schema/mcp.ts'
import type { Credentials } from './credentials.ts'

/** Keeps what the SDK's OAuth flow gives it. It opens nothing: only `signIn` sends the user anywhere. */
export class OAuthClient implements OAuthClientProvider {
  readonly redirectUrl: string
  readonly clientMetadataUrl: string | undefined
  /** Where the user would have to sign in, once the SDK has asked for that. */
  authorizationUrl: URL | undefined
  readonly #credentials: Credentials
  readonly #givenId: string | undefined
  readonly #state = randomUUID()
  #verifier = ''
  #discovery: OAuthDiscoveryState | undefined

  constructor({ clientId }: RemoteServer, credentials: Credentials, redirectUrl: string) {
    const isAddress = clientId?.startsWith('https://')
    this.clientMetadataUrl = isAddress ? clientId : undefined
    this.#givenId = isAddress ? undefined : clientId
    this.#credentials = credentials
    this.redirectUrl = redirectUrl
  }

  get clientMetadata() {
    return {
      client_name: 'Cofre',
      redirect_uris: [this.redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
    }
  }

  state = () => this.#state
  codeVerifier = () => this.#verifier
  saveCodeVerifier = (verifier: string) => void (this.#verifier = verifier)
  discoveryState = () => this.#discovery
  saveDiscoveryState = (state: OAuthDiscoveryState) => void (this.#discovery = state)

  redirectToAuthorization(url: URL): void {
    this.authorizationUrl = url
    this.#credentials.remember({ scope: url.searchParams.get('scope') ?? undefined })
  }

  async clientInformation(): Promise<StoredOAuthClientInformation | undefined> {
    const client = this.#credentials.facts.client ?? (this.#givenId && { client_id: this.#givenId })
    return client ? { ...client, client_secret: await this.#credentials.get('client secret') } : undefined
  }

  async saveClientInformation(information: StoredOAuthClientInformation): Promise<void> {
    // The registration token is a secret that Cofre has no use for. The SDK's type does not list it.
    const {
      client_secret,
      registration_access_token: _,
      ...client
    } = { registration_access_token: '', ...information }
    await this.#credentials.set('client secret', client_secret)
    this.#credentials.remember({ client, redirectUrl: this.redirectUrl })
  }

  async tokens(): Promise<StoredOAuthTokens | undefined> {
    const { tokens } = this.#credentials.facts
    const access_token = await this.#credentials.get('access token')
    if (!tokens || !access_token) return undefined
    return { ...tokens, access_token, refresh_token: await this.#credentials.get('refresh token') }
  }

  async saveTokens(given: StoredOAuthTokens): Promise<void> {
    const { access_token, refresh_token, id_token: _, ...tokens } = given
    await this.#credentials.set('access token', access_token)
    await this.#credentials.set('refresh token', refresh_token)
    this.#credentials.remember({ tokens })
  }

  invalidateCredentials(part: 'all' | 'client' | 'tokens' | 'verifier' | 'discovery'): void {
    if (part === 'all' || part === 'client') this.#credentials.remember({ client: undefined })
    if (part === 'all' || part === 'tokens') this.#credentials.remember({ tokens: undefined })
    if (part === 'all' || part === 'discovery') this.#discovery = undefined
  }
}
