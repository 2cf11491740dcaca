import type { Duplex } from 'node:stream'
import type { Question } from '../../../shared-schema/session.ts'
import type { Localized } from '../../../shared-schema/text.ts'

/** Asks the user. Undefined if there is nobody to ask, or `signal` withdraws the question. */
export type Ask = (question: Question, signal?: AbortSignal) => Promise<boolean | undefined>

export interface SandboxRequest {
  /** A bash command line, run in the project's folder. */
  command: string
  /**
   * - `look`: an `auto` command. No writes, no network, no sealed source.
   * - `check`: diagnostics. No writes, no network, but sealed source is readable.
   * - `work`: an approved command.
   * - `git`: as `work`, and it may change sealed source.
   * - `real`: as `work`, with real dotenv values. Only the user starts one.
   */
  access: 'look' | 'check' | 'work' | 'git' | 'real'
  /** It stays running while the user works, as a dev server does. Git is read-only to it. */
  lasting?: boolean
  env?: Record<string, string>
  /** By path in the project: what this command finds in place of a file's usual stand-in. */
  standIns?: Record<string, string>
  /** It also gets `.env`, as it finds it, in its environment. */
  dotenvAsVariables?: boolean
  /** Given its standard input and output. `onOutput` then gets only its errors. */
  connect?(channel: Duplex): void
  /** By path in the project: what a `look` command finds in place of sealed source, which it could not open. */
  placeholders?: Record<string, string>
  /** More host paths to show read-only, and a private folder to keep between runs. */
  readable?: string[]
  writable?: string[]
  /** Standard output and error together, not yet scrubbed. */
  onOutput(text: string): void
  /** Left out where there is nobody to ask. */
  ask?: Ask
  notify?(message: Localized): void
  signal?: AbortSignal
  timeoutMs?: number
}

export type Access = SandboxRequest['access']

export interface SandboxExit {
  exitCode: number | null
  /** Why Cofre ended it, if it did. */
  ended?: 'stopped' | 'timeout' | 'secrets-changed'
  /** For the model and the user: a dotenv file that was moved aside, say. */
  notes: string[]
}

export interface SandboxProcess {
  /** The outermost process. */
  pid: number
  /** The files that were hidden or replaced by stand-ins. */
  hidden: string[]
  /** Settles once the whole process tree is gone. */
  exited: Promise<SandboxExit>
  /** Whether it is being ended for a change of secret files, one made a moment ago included. */
  isOutdated(): Promise<boolean>
  stop(): Promise<void>
}

export const mayWrite = (access: Access): boolean => access !== 'look' && access !== 'check'

export const mayWriteGit = ({ access, lasting }: SandboxRequest): boolean => mayWrite(access) && !lasting

/** Whether its `$TMPDIR` is the one that commands share. `cat $TMPDIR/log` needs what was left there. */
export const usesSharedTemp = ({ access, command }: SandboxRequest): boolean =>
  mayWrite(access) || /\$\{?TMPDIR\b/.test(command)
