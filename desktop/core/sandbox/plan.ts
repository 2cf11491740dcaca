import type { Inventory } from '../files/file-index.ts'
import type { Ask } from './request.ts'

/** What a confined program finds at one absolute path. A deeper path wins over one above it. */
export type Mount =
  /** The host's own file or folder, or `source` in its place. A source that is `perCommand` serves only once. */
  | { path: string; as: 'read' | 'write'; source?: string; perCommand?: true }
  /** An empty folder that cannot be written. */
  | { path: string; as: 'empty'; source?: never }
  /** An empty folder that can be written, and is gone when the program ends. */
  | { path: string; as: 'temporary'; source?: never }
  /** Something that cannot be read or changed; `source` is an unreadable file or folder to show. */
  | { path: string; as: 'denied'; source: string }

/** One confined program, described alike for both back ends. */
export interface Plan {
  argv: string[]
  cwd: string
  env: Record<string, string>
  network: boolean
  mounts: Mount[]
  /** Folders that cannot be renamed or removed, although what they hold can change. */
  pinned: string[]
}

/** Of several mounts on one path, the last counts. */
export const effectiveMounts = ({ mounts }: Pick<Plan, 'mounts'>): Mount[] => [
  ...new Map(mounts.map((mount) => [mount.path, mount])).values(),
]

/** What one part of the sandbox, such as git, adds to a command. */
export interface Setup {
  mounts: Mount[]
  env: Record<string, string>
  pinned?: string[]
  /** Runs once no process is left, however the command ended. Gives notes for the model and the user. */
  after?(ended: { now: Inventory; ask: Ask }): Promise<string[]>
}

export interface Invocation {
  file: string
  args: string[]
  env: Record<string, string>
}
