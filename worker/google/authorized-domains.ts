import * as z from 'zod'
import type { Connection } from './connection.ts'

const ProjectConfig = z.object({ authorizedDomains: z.array(z.string()).default([]) })

/** The sites where pop-ups, redirects and e-mail links work. All tenants of the project share the one list. */
export class AuthorizedDomains {
  readonly #google: Connection

  constructor(google: Connection) {
    this.#google = google
  }

  async read(): Promise<string[]> {
    return (await this.#google.rest('config', ProjectConfig)).authorizedDomains
  }

  async replace(authorizedDomains: string[]): Promise<void> {
    await this.#google.rest('config', ProjectConfig, { method: 'PATCH', fields: { authorizedDomains } })
  }
}
