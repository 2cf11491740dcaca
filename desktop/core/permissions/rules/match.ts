import { normalize, resolve } from 'node:path'
import { COMMAND_REASONS } from '../command-reasons.ts'
import type { Ruling } from '../effects.ts'
import { sameOptions } from '../programs/aliases.ts'
import type { Operand } from '../shell/options.ts'
import type { Invocation, CallContext } from './invocation.ts'
import type { Meaning, Pattern } from './meaning.ts'
import type { ActiveRule, Form } from './rule.ts'

/** How well a call fits a rule. `MAYBE` depends on a variable or a wildcard. `any` and `all` are or and and. */
const [NO, MAYBE, YES] = [0, 1, 2]
const any = (fits: number[]) => fits.reduce((best, fit) => Math.max(best, fit), NO)
const all = (fits: number[]) => fits.reduce((worst, fit) => Math.min(worst, fit), YES)

const equals = (wanted: string, word: string) =>
  wanted.endsWith('*') ? word.startsWith(wanted.slice(0, -1)) : word === wanted

const isOneOf = (choices: string, word: string) => choices.split('|').some((choice) => equals(choice, word))

/** Whether the operands start with these words, leaving out any that may be an option's value. */
function startsWith(operands: Operand[], wanted: string[]): boolean {
  let found = 0
  for (const { word, afterOption } of operands) {
    if (found === wanted.length) break
    if (isOneOf(wanted[found] ?? '', word)) found++
    else if (!afterOption) break
  }
  return found === wanted.length
}

function fitForm(form: Form, { program, args }: Invocation): number {
  // Every call meets every form, and few name its program.
  if (!form.run.includes(program) && !form.run.includes('*')) return NO
  const [programs = '', ...subcommands] = form.run.split(' ')
  if (!isOneOf(programs, program) || !startsWith(args.operands, subcommands)) return NO
  if (form.unless && args.surely(form.unless)) return NO
  if (form.when && !form.when(args)) return NO
  if (!form.options || args.has(form.options)) return YES
  return form.askIfUnknown && args.mayHaveMoreOptions ? MAYBE : NO
}

/** A word with a wildcard or a variable in it may turn out to be the wanted one. */
function fitWord(wanted: string, word: string): number {
  if (equals(wanted, word)) return YES
  const [start = '', ...rest] = word.split(/[*?\uFDD0\uFDD1]/)
  return rest.length && wanted.startsWith(start) && wanted.endsWith(rest.at(-1) ?? '') ? MAYBE : NO
}

/** An operand may also be another spelling of a path, or a package with its version. */
const fitOperand = (wanted: string, word: string, { root, cwd }: CallContext) =>
  any([
    fitWord(normalize(wanted), normalize(word)),
    fitWord(wanted, word.replace(/(?<=.)@[^/]*$/, '')),
    resolve(root, wanted) === resolve(cwd, word) ? YES : NO,
  ])

function fitProgram({ name, program, isScript }: Pattern, call: Invocation, { cwd }: CallContext): number {
  const fit = fitWord(program, call.program)
  // The script in `node $FILE` could be any file, but not any program.
  if (fit === MAYBE) return program.includes('.') ? MAYBE : NO
  if (!isScript) return fit
  // A rule for `node tools/index.js` does not hold for an `index.js` in another folder.
  const wantedFolders = normalize(name).replace(/^(?:~|\.\.)?\/|[^/]*$/g, '')
  const folder = resolve(cwd, call.name).replace(/[^/]*$/, '')
  return folder.endsWith(`/${wantedFolders}`) ? fit : NO
}

/** The program and its subcommand, then the pattern's other operands and its options, in any order. */
function fitPattern(pattern: Pattern, call: Invocation, context: CallContext): number {
  const program = fitProgram(pattern, call, context)
  if (program === NO) return NO
  const among = (wanted: string, words: string[]) =>
    any(words.map((word) => fitOperand(wanted, word, context)))
  // Where it is not known which options take a value, a value looks like an operand.
  const values = [...call.all.words, ...call.all.options.flatMap(({ value }) => value ?? [])]
  const absent = call.all.mayHaveMoreOptions ? MAYBE : NO
  return all([
    program,
    pattern.subcommand === undefined ? YES : among(pattern.subcommand, call.args.leading),
    ...pattern.all.operands.map(({ word, afterOption }) =>
      among(word, afterOption ? values : call.all.words),
    ),
    ...pattern.all.options.flatMap(({ name, value }) => [
      call.all.has(sameOptions(call.program, pattern.subcommand, name)) ? YES : absent,
      value === undefined ? YES : among(value, values),
    ]),
  ])
}

const fitMeaning = ({ command, assigns, within }: Meaning, call: Invocation, context: CallContext) =>
  all([
    fitPattern(command, call, context),
    ...assigns.map((wanted) => any(context.assigns.map((word) => fitWord(wanted, word)))),
    ...within.map((wrapper) => any(context.within.map((outer) => fitPattern(wrapper, outer, context)))),
  ])

const operandCount = ({ all: { operands } }: Invocation) =>
  operands.filter(({ afterOption }) => !afterOption).length

/** With no operand added: `vite build` is not the command `vite`. */
export const fitsExactly = (meaning: Meaning, call: Invocation, context: CallContext): boolean =>
  fitMeaning(meaning, call, context) === YES && operandCount(call) <= meaning.command.all.operands.length

export function judgeByRule({ action, pattern, reason, custom }: ActiveRule): Ruling {
  if (action !== 'block') return { verdict: action === 'ask' ? 'forced' : 'ask', reason }
  const blocked = COMMAND_REASONS.blocked(pattern, custom ? undefined : reason)
  return { verdict: 'deny', reason: blocked, blockedBy: pattern }
}

/** What each rule that applies says of a call. One that is treated as ordinary says nothing. */
export function judgeByRules(rules: ActiveRule[], call: Invocation, context: CallContext): Ruling[] {
  return rules.flatMap((rule) => {
    if (rule.action === 'ordinary') return []
    const fit = any([
      ...(rule.forms ?? []).map((form) => fitForm(form, call)),
      ...(rule.meanings ?? []).map((meaning) => fitMeaning(meaning, call, context)),
    ])
    if (fit === NO) return []
    return fit === YES
      ? judgeByRule(rule)
      : { verdict: 'forced', reason: COMMAND_REASONS.doubt(rule.pattern) }
  })
}
