import { BRACES, decodeEscapes, expandBraces, SOME_NAME, UNKNOWN } from './word.ts'

/** Commands whose output is a name, never an option. */
const PRINTS_A_NAME =
  /^\s*(?:git (?:branch --show-current|(?:rev-parse|merge-base|describe|symbolic-ref) )|mktemp\b|date\b|nproc\b|whoami\b)[^;&|\n`$]*$/

export interface Surroundings {
  source: string
  /** Where each `$(`, `<(` and `>(` that the grammar found ends, by where its `(` is. */
  ends: Map<number, number>
  /** Variables that hold only a name here. */
  names: ReadonlySet<string>
}

/**
 * Takes the quotes off a stretch of source that the grammar says is words, and collects the scripts inside.
 * The grammar's own word nodes will not do: they split at `\` line ends and miss some substitutions.
 */
export class WordReader {
  readonly scripts: string[] = []
  /** False once the text turns out not to be what the grammar took it for. */
  understood = true
  readonly #around: Surroundings
  #at = 0
  #end = 0

  constructor(around: Surroundings) {
    this.#around = around
  }

  words(start: number, end: number): string[] {
    ;[this.#at, this.#end] = [start, end]
    const words: string[] = []
    while (this.#at < end) {
      if (this.#take(/[ \t]+|\\\n/y)) continue
      const word = this.#word()
      const expanded = expandBraces(word)
      if (!expanded) this.understood = false
      words.push(...(expanded ?? [UNKNOWN]))
    }
    return words
  }

  /** Text in which only substitutions are special, as in a here-document. */
  text(start: number, end: number): string {
    ;[this.#at, this.#end] = [start, end]
    return this.#until('')
  }

  get #next(): string {
    return this.#at < this.#end ? this.#around.source.charAt(this.#at) : ''
  }

  #take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.#at
    const found = pattern.exec(this.#around.source)
    if (!found || this.#at >= this.#end) return undefined
    this.#at += found[0].length
    return found
  }

  #advance(): string {
    return this.#around.source.charAt(this.#at++)
  }

  #word(): string {
    let word = ''
    while (this.#next && !/[ \t]/.test(this.#next)) {
      const escapes = this.#take(/\$'((?:[^'\\]|\\.)*)'/sy)
      const literal = escapes ? undefined : this.#take(/'([^']*)'|\\\n|\\(.)/sy)
      if (escapes) word += decodeEscapes(escapes[1] ?? '')
      else if (literal) word += literal[1] ?? literal[2] ?? ''
      else if (this.#take(/\$?"/y)) word += this.#until('"')
      else if (this.#take(/[<>](?=\()/y)) word += this.#processSubstitution()
      else if (word.endsWith('=') && this.#take(/\(/y)) word += this.#array()
      else word += this.#expansion() ?? this.#character()
    }
    if (this.#at > this.#end) this.understood = false
    return word
  }

  /** A program gets `<(…)` as the path of a pipe. */
  #processSubstitution(): string {
    this.#substitution()
    return '/dev/fd/63'
  }

  /** The value in `list=(a b)`. */
  #array(): string {
    return this.#until(')') ? UNKNOWN : ''
  }

  #character(): string {
    const character = this.#advance()
    if (/[;&|<>()\n']/.test(character)) this.understood = false
    return BRACES[character] ?? character
  }

  /** Reads on to `close`, or to the end for none. */
  #until(close: string): string {
    let text = ''
    while (this.#next && this.#next !== close) {
      const escaped = this.#take(close ? /\\([$`"\\)}])|\\\n/y : /\\([$`\\])|\\\n/y)
      if (escaped) text += escaped[1] ?? ''
      else if (close === ')' && this.#take(/\(/y)) text += this.#until(')')
      else if (close && close !== '"' && this.#take(/"/y)) text += this.#until('"')
      else text += this.#expansion() ?? this.#advance()
    }
    if (close && (!this.#next || !this.#advance())) this.understood = false
    return text
  }

  /** Reads a `$…` or a backquoted command, if one starts here. */
  #expansion(): string | undefined {
    if (this.#next !== '$' && this.#next !== '`') return undefined
    const quoted = this.#take(/`((?:[^`\\]|\\.)*)`/sy)
    if (quoted) return this.#output((quoted[1] ?? '').replace(/\\([$`\\])/g, '$1'))
    if (this.#take(/\$\(\(/y)) {
      this.#until(')')
      if (!this.#take(/\)/y)) this.understood = false
      return SOME_NAME
    }
    if (this.#take(/\$(?=\()/y)) return this.#substitution()
    const variable = this.#take(/\$(?:([A-Za-z_]\w*|[\d@*#?$!-])|\{(\w+)\})/y)
    if (variable) return this.#valueOf(variable[1] ?? variable[2] ?? '')
    if (this.#take(/\$\{/y)) {
      // `${ cmd; }` runs a command, and `${x@P}` runs those in a variable.
      const inside = this.#until('}')
      if (/^[\s|]|@P$/.test(inside)) this.understood = false
      return this.#around.names.has(/^(\w+)%/.exec(inside)?.[1] ?? '') ? SOME_NAME : UNKNOWN
    }
    if (this.#next === '`') this.understood = false
    return undefined
  }

  #valueOf(name: string): string {
    if (name === 'HOME') return '~'
    if (name === 'PWD') return '.'
    return this.#around.names.has(name) || /^[#?$!]$|^RANDOM$/.test(name) ? SOME_NAME : UNKNOWN
  }

  #substitution(): string {
    const { source, ends } = this.#around
    const open = this.#at
    const end = ends.get(open)
    if (end === undefined) {
      // The grammar misses those on the indented lines of a here-document.
      this.#at++
      this.#until(')')
      if (/['#]/.test(source.slice(open, this.#at).replace(/'[^'()#]*'/g, ''))) this.understood = false
    } else this.#at = end
    return this.#output(source.slice(open + 1, this.#at - 1))
  }

  #output(script: string): string {
    this.scripts.push(script)
    if (script.trim() === 'pwd') return '.'
    return PRINTS_A_NAME.test(script) ? SOME_NAME : UNKNOWN
  }
}
