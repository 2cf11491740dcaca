import * as z from 'zod'
import type { Localized } from './text.ts'

/** Where a credential is sent, and what makes that weighty. */
export const Destination = z.object({
  /** With its port, unless that is 443. */
  host: z.string(),
  /** A live-mode key. */
  live: z.boolean(),
  /** A database that is not on this computer. */
  remote: z.boolean(),
})
export type Destination = z.infer<typeof Destination>

/** A credential that commands can use without seeing it. With no `sessionId` it lasts until revoked. */
export const Loan = Destination.extend({
  name: z.string(),
  file: z.string(),
  sessionId: z.string().optional(),
})
export type Loan = z.infer<typeof Loan>

/** Whether a name can be lent, and to which hosts: one for each dotenv file that holds it. */
export interface LoanOffer extends Omit<Destination, 'host'> {
  name: string
  hosts: string[]
  /** Why it cannot be lent as it is. */
  problem?: Localized
  /** It can be lent once the user names its host. */
  needsHost: boolean
}

export const LoanName = z.string().regex(/^[\w.-]{1,200}$/, 'must be a name in a dotenv file')

export const NewLoan = z.object({
  name: LoanName,
  host: z.string().max(300).optional(),
  sessionId: z.uuid().optional(),
})
export type NewLoan = z.infer<typeof NewLoan>

/** `request` is a method and a path; without it, this counts connections to a database. */
export const LoanUse = z.object({
  name: z.string(),
  host: z.string(),
  request: z.string().optional(),
  count: z.number(),
})
export type LoanUse = z.infer<typeof LoanUse>
