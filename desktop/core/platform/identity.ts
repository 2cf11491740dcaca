import * as z from 'zod'
import type { Credentials } from '../../../shared-schema/account.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { CofreError } from '../base/errors.ts'
import { exchange, expectReply, plain } from './http.ts'

/** Where a platform's users sign in. */
export interface SignInPlace {
  apiKey: string
  tenantId: string
  /** Set only for a platform on this computer, and is on this computer too. */
  emulatorUrl?: string
}

export interface Tokens {
  idToken: string
  refreshToken: string
  /** In seconds. */
  expiresIn: number
}

const Token = z.string().regex(/^[\w.+/=-]+$/)
const Seconds = z.coerce.number()
const SignedIn = z.object({ idToken: Token, refreshToken: Token, expiresIn: Seconds })
const Refreshed = z.object({ id_token: Token, refresh_token: Token, expires_in: Seconds })
const Refusal = z.object({ error: z.object({ message: z.string() }) })

/** Google's sign-in endpoints. A password or a refresh token leaves Cofre through this class only. */
export class Identity {
  readonly #place: SignInPlace

  constructor(place: SignInPlace) {
    this.#place = place
  }

  signUp(credentials: Credentials): Promise<Tokens> {
    return this.#accounts('signUp', { ...credentials, returnSecureToken: true }, SignedIn)
  }

  signIn(credentials: Credentials): Promise<Tokens> {
    return this.#accounts('signInWithPassword', { ...credentials, returnSecureToken: true }, SignedIn)
  }

  async sendVerification(idToken: string): Promise<void> {
    await this.#accounts('sendOobCode', { requestType: 'VERIFY_EMAIL', idToken }, z.unknown())
  }

  async sendPasswordReset(email: string): Promise<void> {
    await this.#accounts('sendOobCode', { requestType: 'PASSWORD_RESET', email }, z.unknown())
  }

  async refresh(refreshToken: string): Promise<Tokens> {
    const form = new URLSearchParams({ grant_type: 'refresh_token', refresh_token: refreshToken })
    const reply = await this.#post('securetoken.googleapis.com/v1/token', form, Refreshed)
    return { idToken: reply.id_token, refreshToken: reply.refresh_token, expiresIn: reply.expires_in }
  }

  #accounts<T>(method: string, fields: object, schema: z.ZodType<T>): Promise<T> {
    const body = { ...fields, tenantId: this.#place.tenantId }
    return this.#post(`identitytoolkit.googleapis.com/v1/accounts:${method}`, body, schema)
  }

  async #post<T>(endpoint: string, body: object, schema: z.ZodType<T>): Promise<T> {
    const { apiKey, emulatorUrl } = this.#place
    const start = emulatorUrl ? `${emulatorUrl}/` : 'https://'
    const reply = await exchange(`${start}${endpoint}?${new URLSearchParams({ key: apiKey })}`, { body })
    if (reply.ok) return expectReply(reply, schema)
    throw refusal(expectReply(reply, Refusal).error.message)
  }
}

const WRONG = { en: 'The e-mail address or the password is wrong.', pt: 'E-mail ou senha incorretos.' }
const ENDED = {
  en: 'Your sign-in has ended. Sign in again, in Settings or with `cofre login`.',
  pt: 'Sua sessão terminou. Entre de novo, em Configurações ou com `cofre login`.',
}
const CLOSED = {
  en: 'This platform does not allow signing in or up that way now. Ask its operator.',
  pt: 'Esta plataforma não permite entrar ou criar conta dessa forma agora. Fale com quem a administra.',
}

const ADVICE: Record<string, Localized> = {
  INVALID_LOGIN_CREDENTIALS: WRONG,
  INVALID_PASSWORD: WRONG,
  EMAIL_NOT_FOUND: WRONG,
  INVALID_EMAIL: { en: 'That is not an e-mail address.', pt: 'Esse endereço de e-mail não é válido.' },
  EMAIL_EXISTS: {
    en: 'There is already an account with this e-mail address. Sign in, or reset its password.',
    pt: 'Já existe uma conta com este e-mail. Entre ou redefina a senha.',
  },
  WEAK_PASSWORD: {
    en: 'The password needs at least 6 characters.',
    pt: 'A senha precisa ter pelo menos 6 caracteres.',
  },
  TOO_MANY_ATTEMPTS_TRY_LATER: {
    en: 'Too many tries. Wait a few minutes.',
    pt: 'Muitas tentativas. Aguarde alguns minutos.',
  },
  USER_DISABLED: {
    en: 'This account is disabled. Ask the platform’s operator.',
    pt: 'Esta conta está desativada. Fale com quem administra a plataforma.',
  },
  TOKEN_EXPIRED: ENDED,
  USER_NOT_FOUND: ENDED,
  INVALID_REFRESH_TOKEN: ENDED,
  OPERATION_NOT_ALLOWED: CLOSED,
  ADMIN_ONLY_OPERATION: CLOSED,
  PASSWORD_LOGIN_DISABLED: CLOSED,
  TENANT_DISABLED: CLOSED,
  PROJECT_DISABLED: CLOSED,
}

/** Google's message is a code, and sometimes " : " and an explanation. */
function refusal(message: string): CofreError {
  const [name = ''] = message.split(' ')
  const advice = Object.hasOwn(ADVICE, name) ? ADVICE[name] : undefined
  const other = {
    en: `Sign-in was refused: ${plain(message)}`,
    pt: `O login foi recusado: ${plain(message)}`,
  }
  const code = advice === ENDED ? 'signed-out' : advice === WRONG ? 'wrong-credentials' : 'sign-in-refused'
  return new CofreError(advice ?? other, { code })
}
