import { basename } from 'node:path'
import type { Behaviour } from '../programs/behaviour.ts'
import { Arguments } from '../shell/options.ts'

/** One call of a program, as rules see it. A user's rule is read into the same form. */
export interface Invocation {
  /** The program as it was written, and its name in lower case. */
  name: string
  program: string
  /** All its arguments, and those from its subcommand on. */
  all: Arguments
  args: Arguments
}

/** Where an invocation runs. */
export interface CallContext {
  root: string
  cwd: string
  /** The `NAME=value` words that the line has put in its environment. */
  assigns: string[]
  /** The programs that started it. */
  within: Invocation[]
}

export const programOf = (name: string): string => basename(name).toLowerCase()

export const invocationOf = (name: string, words: string[], does: Behaviour): Invocation => ({
  name,
  program: programOf(name),
  all: new Arguments(words, does.valued),
  args: new Arguments(does.args ?? words, does.valued),
})
