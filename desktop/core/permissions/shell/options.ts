import { mayBeOption } from './word.ts'

export interface Operand {
  word: string
  /** It follows an option that is not known to take a value, and may be that value. */
  afterOption: boolean
  afterDashes: boolean
}

/** A long option may be shortened: `--rec` is a spelling of `--recursive`. */
const isSpellingOf = (given: string, wanted: string) =>
  given === wanted || (given.length > 2 && given.startsWith('--') && wanted.startsWith(given))

/** A program's arguments, read the way `getopt` does. Lists of options are written with spaces between. */
export class Arguments {
  readonly options: { name: string; value?: string }[] = []
  readonly operands: Operand[] = []
  /** With `inOrder`: the first operand and all that follows it. */
  readonly rest: string[] = []
  /** One of the words is a variable or a substitution, whose value could be an option. */
  mayHaveMoreOptions = false
  readonly #valued: string[]

  /** `valued` are the options that take a value. With `inOrder`, options end at the first operand. */
  constructor(words: string[], valued = '', inOrder = false) {
    this.#valued = valued.split(/\s+/)
    let afterDashes = false
    let afterOption = false
    for (let at = 0; at < words.length; at++) {
      const word = words[at] ?? ''
      if (!afterDashes && mayBeOption(word)) this.mayHaveMoreOptions = true
      if (word === '--' && !afterDashes) afterDashes = true
      else if (!afterDashes && /^-./s.test(word)) {
        const wantsValue = this.#readOption(word)
        const last = this.options.at(-1)
        if (wantsValue && last) last.value = words[++at] ?? ''
        afterOption = last?.value === undefined
      } else if (inOrder) {
        this.rest = words.slice(at)
        break
      } else {
        this.operands.push({ word, afterOption, afterDashes })
        afterOption = false
      }
    }
  }

  get words(): string[] {
    return this.operands.map(({ word }) => word)
  }

  /** The operands that may be the subcommand: the first, and the next while it may be an option's value. */
  get leading(): string[] {
    const sure = this.operands.findIndex(({ afterOption }) => !afterOption)
    return sure === -1 ? this.words : this.words.slice(0, sure + 1)
  }

  /** Whether one of these options is there, however it is shortened. */
  has(list: string): boolean {
    return this.#find(list).length > 0
  }

  /** Whether one of these switches is surely on: spelled out, with no value, and not turned off again. */
  surely(list: string): boolean {
    const wanted = list.split(/\s+/)
    const off = this.options.some(
      ({ name }) => name.startsWith('--no-') && wanted.some((on) => isSpellingOf(`--${name.slice(5)}`, on)),
    )
    return !off && this.options.some(({ name, value }) => wanted.includes(name) && value === undefined)
  }

  values(list: string): string[] {
    return this.#find(list).flatMap(({ value }) => value ?? [])
  }

  /** Whether there is no option but these. */
  only(list: string): boolean {
    const allowed = list.split(/\s+/)
    return this.options.every(({ name }) => allowed.includes(name))
  }

  #find(list: string) {
    const wanted = list.split(/\s+/)
    // `--exclude` is an option of its own, and not short for `--exclude-from`.
    return this.options.filter(({ name }) =>
      this.#valued.includes(name)
        ? wanted.includes(name)
        : wanted.some((option) => isSpellingOf(name, option)),
    )
  }

  /** Returns whether the next word is the value of the last option read. */
  #readOption(word: string): boolean {
    const valued = this.#valued
    if (word.startsWith('--') || valued.includes(word)) {
      const equals = word.indexOf('=')
      this.options.push(
        equals === -1 ? { name: word } : { name: word.slice(0, equals), value: word.slice(equals + 1) },
      )
      return equals === -1 && valued.some((option) => isSpellingOf(word, option))
    }
    for (let at = 1; at < word.length; at++) {
      const name = `-${word[at]}`
      const value = valued.includes(name) ? word.slice(at + 1) : undefined
      this.options.push({ name, value: value || undefined })
      if (value !== undefined) return value === ''
    }
    return false
  }
}
