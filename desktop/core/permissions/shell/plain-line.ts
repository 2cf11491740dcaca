// Most command lines are only literal words, joined by operators. Reading those here spares a process the
// grammar, which takes longer to load than such a command takes to run.
import { KEYWORD, type SimpleCommand, type Step } from './steps.ts'

/** Letters that mean nothing to bash, a wildcard or `~`, and quoted text in which nothing is expanded. */
const WORD = /(?:[\w./=:@%+,*~-]|'[^']*'|"[^"$`\\]*")+/.source

/** A word or a redirection must end at a space or an operator, so `a>b` is left to the grammar. */
const TOKEN = new RegExp(
  ` *(?:(?<operator>&&|\\|\\||[;|])|(?:\\d?>&\\d|(?:\\d?(?<redirect>>>|>|<) *)?(?<word>${WORD}))(?=[ ;&|]|$)) *`,
  'gy',
)

/** Longer lines are rare, and could overflow the stack of the regular expression. */
const MAX_LENGTH = 10_000

const unquote = (word: string) => word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2')

/** The steps of a line of literal words, `&&`, `||`, `;`, `|` and redirections. Undefined for any other. */
export function readPlainLine(line: string, names: ReadonlySet<string>): Step[] | undefined {
  if (line.length > MAX_LENGTH) return undefined
  const newCommand = (piped: boolean): SimpleCommand => ({
    kind: 'command',
    words: [],
    redirects: [],
    piped,
    scripts: [],
    names,
  })
  let command = newCommand(false)
  const steps: Step[] = [command]
  let read = 0
  for (const token of line.matchAll(TOKEN)) {
    read += token[0].length
    const { operator, redirect, word } = token.groups ?? {}
    if (operator) {
      if (operator === ';' || operator === '||') steps.push({ kind: 'regardless' })
      command = newCommand(operator === '|')
      steps.push(command)
    } else if (word && redirect) command.redirects.push({ path: unquote(word), writes: redirect !== '<' })
    else if (word) command.words.push(unquote(word))
  }
  return read === line.length && steps.every(isPlain) ? steps : undefined
}

/** A command must name a program: assignments alone, and what starts with a keyword, need the grammar. */
function isPlain(step: Step): boolean {
  if (step.kind !== 'command') return true
  return step.words.some((word) => !word.includes('=')) && !KEYWORD.test(step.words[0] ?? '')
}
