import type { RuleView } from '../../../../shared-schema/rules.ts'
import type { Localized } from '../../../../shared-schema/text.ts'
import type { Arguments } from '../shell/options.ts'
import type { Meaning } from './meaning.ts'

/** One way to spell a dangerous command. All that is given must hold. */
export interface Form {
  /** The program, then its subcommands. `|` parts the choices for a word, and `*` ends a prefix. */
  run: string
  /** One of these options, in any place and any spelling. */
  options?: string
  /** None of these switches. */
  unless?: string
  when?: (args: Arguments) => boolean
  /** A variable among the arguments forces a prompt, since its value could be one of `options`. */
  askIfUnknown?: boolean
}

export interface Rule {
  /** Stored with the user's changes, so it never changes. */
  id: string
  /** How the list shows it. */
  pattern: string
  reason: Localized
  forms: Form[]
  /** Lines that it must catch, and lines that it must leave alone. Tests run both. */
  catches: string[]
  leaves: string[]
}

/** A rule in force. A default has `forms`, and one that the user added has the `meanings` of its pattern. */
export type ActiveRule = RuleView & { forms?: Form[]; meanings?: Meaning[] }
