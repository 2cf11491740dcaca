import type { Localized } from './text.ts'

/** Whether the sign-in that a project's `.env` describes works now. */
export interface SignInCheck {
  /** `stopped`: the local platform does not run. `unchecked`: it may work, but Cofre could not find out. */
  state: 'absent' | 'ready' | 'stopped' | 'broken' | 'unchecked'
  problem?: Localized
  /** Set when `.env` names the user's own tenant, and that is active. */
  tenantId?: string
}

export interface FirebaseStatus extends SignInCheck {
  /** `.env` has all six names. */
  configured: boolean
  /** `.env` points at a local platform. */
  emulated: boolean
  /** Other folders with the same project id, and so the same tenant and users. */
  sharedWith: string[]
}
