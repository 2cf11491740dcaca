import type { Program } from './packages.ts'

export interface Problem {
  /** A problem of the whole project has none. */
  file?: string
  line?: number
  column?: number
  severity: 'error' | 'warning'
  code: string
  message: string
}

/** One run of a compiler or linter. */
export interface Check {
  program: Program
  /** The config file or folder that it covers, for the heading. */
  subject: string
  folder: string
  args: string[]
  access: 'check' | 'look'
  /** The one folder that it may write. */
  cache?: string
  /** By path in the project: what it finds in place of sealed source. */
  placeholders?: Record<string, string>
  parse(output: string): Problem[]
  /** A compiler's: the absolute paths of the files that it read. */
  compiled?(output: string): string[]
  /** A linter's: what it prints when it passed over all that it was given. */
  idle?: RegExp | undefined
}
