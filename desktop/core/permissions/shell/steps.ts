// What a command line is read into, with the grammar or without.

export interface SimpleCommand {
  kind: 'command'
  /** Leading assignments included. */
  words: string[]
  redirects: { path: string; writes: boolean }[]
  /** A here-document or here-string. */
  input?: string
  /** Whether it reads what the command before it prints. */
  piped: boolean
  /** The text of its substitutions, which run first. */
  scripts: string[]
  /** The loop variables around it that hold only a file's name, never an option. */
  names: ReadonlySet<string>
}

export type Step =
  | SimpleCommand
  | { kind: 'subshell'; steps: Step[] }
  /** What follows may run even if what came before failed. */
  | { kind: 'regardless' }

export interface Script {
  steps: Step[]
  understood: boolean
}

/** Words that start no simple command. One that is read as a program shows a mistake in the line. */
export const KEYWORD =
  /^(?:[{}!]|\[\[|if|then|elif|else|fi|for|select|while|until|do|done|case|esac|function|coproc)$/
