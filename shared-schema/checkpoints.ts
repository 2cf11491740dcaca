import type { Localized } from './text.ts'

export interface Restored {
  restored: string[]
  /** Files that may hold someone else's work. With no choice made about them, nothing is restored. */
  conflicts: string[]
  /** Those of `conflicts` that another session changed, or may have. */
  byOtherSessions?: string[]
  /** Files that changed and cannot be put back: sealed or very large ones, say. */
  skipped: string[]
  /** What else the user should know, such as a rule that stayed in `.gitignore`. */
  notices?: Localized[]
}

/** The files that changed while commands ran, and which of those were deleted. */
export interface ChangedByCommands {
  byCommands: string[]
  deleted: string[]
}
