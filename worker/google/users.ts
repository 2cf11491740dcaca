import type { TenantAwareAuth, UserRecord } from 'firebase-admin/auth'
import * as z from 'zod'
import type { Page, TenantUser, UserQuery } from '../../shared-schema/tenants.ts'
import { Refusal } from '../refusal.ts'
import type { Connection } from './connection.ts'

/** Google's largest page, and how many of them one request searches. */
const PAGE_SIZE = 1000
const PAGES_SEARCHED = 5

/** A search goes on at an index in one of Google's pages: `index.pageToken`. */
const SEARCH_CURSOR = /^(\d{1,4})\.(.*)$/s

const iso = (time: string | null | undefined) => (time ? new Date(time).toISOString() : null)

/** A `UserRecord` also holds the password's hash and salt. */
const toUser = (user: UserRecord): TenantUser => ({
  uid: user.uid,
  email: user.email ?? null,
  emailVerified: user.emailVerified,
  disabled: user.disabled,
  createdAt: iso(user.metadata.creationTime),
  lastSignInAt: iso(user.metadata.lastSignInTime),
})

/** The users of a tenant. */
export class Users {
  readonly #google: Connection

  constructor(google: Connection) {
    this.#google = google
  }

  #in<Result>(tenantId: string, work: (auth: TenantAwareAuth) => Promise<Result>): Promise<Result> {
    return this.#google.inTenant(tenantId, work)
  }

  /** The user with exactly this uid, or else with this e-mail address. */
  async find(tenantId: string, key: string): Promise<TenantUser | undefined> {
    // firebase-admin throws on an identifier of the wrong form.
    const identifiers = [
      ...(key.length <= 128 ? [{ uid: key }] : []),
      ...(z.regexes.email.test(key) ? [{ email: key.toLowerCase() }] : []),
    ]
    const { users } = await this.#in(tenantId, (auth) => auth.getUsers(identifiers))
    const user = users.find(({ uid }) => uid === key) ?? users[0]
    return user && toUser(user)
  }

  async list(tenantId: string, { limit, cursor, search }: UserQuery): Promise<Page<TenantUser>> {
    if (!search) return this.#page(tenantId, limit, cursor)
    const exact = !cursor && (await this.find(tenantId, search))
    return exact ? { items: [exact], next: null } : this.#scan(tenantId, search.toLowerCase(), limit, cursor)
  }

  async setDisabled(tenantId: string, uid: string, disabled: boolean): Promise<TenantUser> {
    return toUser(await this.#in(tenantId, (auth) => auth.updateUser(uid, { disabled })))
  }

  remove(tenantId: string, uid: string): Promise<void> {
    return this.#in(tenantId, (auth) => auth.deleteUser(uid))
  }

  async #page(tenantId: string, size: number, token: string | undefined): Promise<Page<TenantUser>> {
    const page = await this.#in(tenantId, (auth) => auth.listUsers(size, token))
    return { items: page.users.map(toUser), next: page.pageToken ?? null }
  }

  /** Google finds only whole addresses and uids, so a part of one is looked for page by page. */
  async #scan(tenantId: string, part: string, limit: number, cursor = '0.'): Promise<Page<TenantUser>> {
    const position = SEARCH_CURSOR.exec(cursor)
    if (!position) throw new Refusal('invalid-request', { subject: 'cursor: not a cursor of a search' })
    let [start, token] = [Number(position[1]), position[2]]
    const items: TenantUser[] = []
    for (let pages = 0; pages < PAGES_SEARCHED; pages++) {
      const page = await this.#page(tenantId, PAGE_SIZE, token || undefined)
      for (const [index, user] of page.items.entries()) {
        if (index < start || ![user.email, user.uid].some((text) => text?.toLowerCase().includes(part)))
          continue
        if (items.length === limit) return { items, next: `${index}.${token}` }
        items.push(user)
      }
      if (!page.next) return { items, next: null }
      start = 0
      token = page.next
    }
    return { items, next: `0.${token}` }
  }
}
