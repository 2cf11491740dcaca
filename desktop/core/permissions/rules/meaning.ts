// Reads a user's rule with the parser and the program tables that commands are read with.
import type { Localized } from '../../../../shared-schema/text.ts'
import type { Paths } from '../../files/paths.ts'
import { ASSIGNMENT } from '../programs/environment.ts'
import { describeCall } from '../programs/index.ts'
import { parseScript } from '../shell/script.ts'
import { KEYWORD } from '../shell/steps.ts'
import { isKnown } from '../shell/word.ts'
import { type Invocation, invocationOf, programOf } from './invocation.ts'
import { RULE_PROBLEMS } from './problems.ts'

export interface Pattern extends Invocation {
  /** The operand that must come first. Files and tasks may come in any order. */
  subcommand?: string
  /** It is a file given to an interpreter, so the folders in its name count too. */
  isScript: boolean
}

/** One reading of a rule. All of it must hold. */
export interface Meaning {
  command: Pattern
  assigns: string[]
  /** Programs that must have started the command, as `sudo` does in `sudo npm install`. */
  within: Pattern[]
}

/** Options of a launcher that do not change what it launches. */
const INCIDENTAL = /^(?:--|-[cmpqsy]|--(?:run|yes|quiet|silent|no-install|package(?:=.*)?))$/

/** Without what a launcher adds to, or takes from, the name of what it launches. */
const stem = (word: string) => word.replace(/^\.\/|\.js$|(?<=.)@[^/]*$/g, '')

/** The words of a text that is one command and nothing else. */
async function wordsOf(text: string): Promise<string[] | undefined> {
  const { steps, understood } = await parseScript(text)
  const [only] = steps
  if (!understood || steps.length !== 1 || only?.kind !== 'command') return undefined
  const plain = !only.redirects.length && !only.scripts.length && only.input === undefined
  return plain && only.words.every(isKnown) && !KEYWORD.test(only.words[0] ?? '') ? only.words : undefined
}

async function read(words: string[], paths: Paths, isScript = false): Promise<Meaning[]> {
  const at = words.findIndex((word) => !ASSIGNMENT.test(word))
  const [name = '', ...args] = at === -1 ? [] : words.slice(at)
  if (!/^[^-*$#]/.test(programOf(name))) return []
  const assigns = words.slice(0, at)
  const does = describeCall({ program: programOf(name), args, cwd: paths.folders.root, paths })
  const patternOf = (given: string[]): Pattern => {
    const invocation = invocationOf(name, given, given === args ? does : { valued: does.valued })
    const [first] = invocation.args.operands
    const isFile = does.files?.some(({ path, use }) => path === first?.word && /content|tree/.test(use))
    const anywhere = first?.afterOption || isFile || does.takesTasks
    return { ...invocation, isScript, subcommand: anywhere ? undefined : first?.word }
  }

  const meanings: Meaning[] = [{ command: patternOf(args), assigns, within: [] }]
  /** Adds the meanings of a command that this one starts. This one stays a condition unless it only launches. */
  const addInner = async (inner: string[], launched: boolean, isFile = false) => {
    const own = args.filter((word) => !inner.some((other) => stem(other) === stem(word)))
    const matters = !launched || own.some((word) => word.startsWith('-') && !INCIDENTAL.test(word))
    for (const meaning of await read(inner, paths, isFile)) {
      meanings.push({
        command: meaning.command,
        assigns: [...assigns, ...meaning.assigns],
        within: [...(matters ? [patternOf(own)] : []), ...meaning.within],
      })
    }
  }
  for (const same of does.sameAs ?? []) await addInner(same, true, true)
  for (const narrower of does.covers ?? []) meanings.push(...(await read([...assigns, ...narrower], paths)))
  const [started, ...more] = does.starts ?? []
  if (started && !more.length && !('packageScript' in started)) {
    const inner = 'words' in started ? started.words.filter(isKnown) : await wordsOf(started.script)
    if (inner) await addInner(inner, does.launches ?? false)
  }
  return meanings
}

/** What a rule means in a project: itself as written, and what that amounts to. None if it cannot match. */
export async function meaningsOf(pattern: string, paths: Paths): Promise<Meaning[]> {
  return read((await wordsOf(pattern)) ?? [], paths)
}

/** Why no command could ever match a rule. */
export async function problemOf(pattern: string, paths: Paths): Promise<Localized | undefined> {
  if (/(?:^| )[–—“‘]|…/.test(pattern)) return RULE_PROBLEMS.typographic
  if (/^[$>#%] /.test(pattern)) return RULE_PROBLEMS.noProgram
  const words = await wordsOf(pattern)
  if (!words) return RULE_PROBLEMS.notOneCommand
  if (words.slice(0, -1).some((word) => /^[^-\s]\S*,$/.test(word))) return RULE_PROBLEMS.list
  return (await read(words, paths)).length ? undefined : RULE_PROBLEMS.noProgram
}
