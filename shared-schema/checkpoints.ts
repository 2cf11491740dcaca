export interface Restored {
  restored: string[]
  /** Files that the user has changed since. With no choice made about them, nothing is restored. */
  conflicts: string[]
  /** Files that changed and cannot be put back: sealed or very large ones, say. */
  skipped: string[]
}
