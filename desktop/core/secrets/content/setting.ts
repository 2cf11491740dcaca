import type { Span } from '../spans.ts'

/** A secret value in a settings file. */
export interface Setting extends Span {
  name: string
  /** It is generated, or shaped like a key. Any other is a password of words, secret only beside a sure one. */
  sure: boolean
  /** What programs get, where the file has it in base64. */
  decoded?: string
}

/** A value that a program or a template fills in. */
export const EXPRESSION = /^(?:[<%{[(*&!#|>~]|\$[{(A-Z_]|\w+\()/
/** The narrower test, which a generated password does not pass by chance. */
export const TEMPLATE = /^.?(?:\$[{(]|\{\{|<%)/
