import { basename } from 'node:path'
import type { Localized } from '../../../shared-schema/text.ts'
import { strictest, type Judgement } from '../../../shared-schema/verdict.ts'
import type { Paths } from '../files/paths.ts'
import { COMMAND_REASONS as REASONS } from './command-reasons.ts'
import type { Ruling } from './effects.ts'
import { isPlumbing, operandObjections } from './operand-verdict.ts'
import type { Behaviour, FileUse } from './programs/behaviour.ts'
import { ASSIGNMENT, describeAssignment } from './programs/environment.ts'
import { describeCall } from './programs/index.ts'
import { judgeByRule, judgeByRules } from './rules/match.ts'
import type { ActiveRule } from './rules/rule.ts'
import { Arguments } from './shell/options.ts'
import { parseScript, type SimpleCommand, type Step } from './shell/script.ts'
import { isKnown, quote, spell, UNKNOWN } from './shell/word.ts'

const LIMITS = { characters: 500_000, depth: 16, commands: 5000 }

const KEYWORD =
  /^(?:[{}!]|\[\[|if|then|elif|else|fi|for|select|while|until|do|done|case|esac|function|coproc)$/
const SYSTEM_PROGRAM = /^(?:(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/bin\/)?[^/A-Z]+$/
const DOWNLOADER = /^(?:curl|wget|fetch|https?|xh|aria2c|nc|ncat)$/
/** Programs with no way to write, which may stand beside a plain git command. */
const BESIDE_GIT = /^(?:echo|true|pwd|ls|cat|head|tail|grep|wc)$/

/** Where a command runs. `cd` changes it for the commands that follow. */
interface Scope {
  /** If every `cd` so far worked. */
  cwd: string
  /** Where the shell still is if one did not, and whether the next command would run all the same. */
  start: string
  unsure: boolean
  depth: number
  /** The package.json script that this is part of. */
  script?: string
}

type Input = Pick<SimpleCommand, 'input' | 'redirects'>

/** One pass over a command line and all that it starts. Nothing found is ever taken back. */
class Analysis {
  worst: Judgement = { verdict: 'auto', reason: REASONS.reads }
  readonly grant = new Set<string>()
  /** Undefined until the first git command, and false for good after anything else. */
  plainGit: boolean | undefined
  readonly #paths: Paths
  readonly #rules: ActiveRule[]
  readonly #seenScripts = new Set<string>()
  #commands = 0
  #downloading = false

  constructor(paths: Paths, rules: ActiveRule[]) {
    this.#paths = paths
    this.#rules = rules
  }

  async script(text: string, outer: Scope, names?: ReadonlySet<string>): Promise<void> {
    const scope = { ...outer, depth: outer.depth + 1 }
    const tooLarge =
      text.length > LIMITS.characters || scope.depth > LIMITS.depth || this.#commands > LIMITS.commands
    if (tooLarge) return this.#force(scope, REASONS.tooLarge)
    if (text.includes(UNKNOWN)) this.#unseen('shell', scope)
    const { steps, understood } = await parseScript(text, names)
    if (!understood) this.#force(scope, REASONS.syntax)
    await this.#steps(steps, { ...scope })
    if (understood) return
    // A mistake in one part must not hide a refusal in another.
    const pieces = text.split(/&&|\|\||[;|\n]/)
    if (pieces.length > 1) for (const piece of pieces) await this.script(piece, scope)
  }

  async #steps(steps: Step[], scope: Scope): Promise<void> {
    for (const step of steps) {
      if (step.kind === 'regardless') scope.unsure = scope.cwd !== scope.start
      else if (step.kind === 'subshell') await this.#steps(step.steps, { ...scope })
      else if (++this.#commands > LIMITS.commands) return this.#force(scope, REASONS.tooLarge)
      else await this.#command(step, scope)
    }
  }

  async #command(command: SimpleCommand, scope: Scope): Promise<void> {
    if (!command.piped) this.#downloading = false
    let downloading = this.#downloading
    for (const script of command.scripts) {
      await this.script(script, scope, command.names)
      downloading ||= this.#downloading
    }
    this.#downloading = downloading
    for (const { path, writes } of command.redirects) {
      this.#check({ path, use: 'content' }, scope)
      if (writes && !isPlumbing(path)) {
        this.#ask(scope, ['>', path], REASONS.writes(spell(path)))
        this.plainGit = false
      }
    }
    await this.#run(command.words, command, scope)
  }

  async #run(words: string[], { input, redirects }: Input, scope: Scope): Promise<void> {
    const at = words.findIndex((word) => !ASSIGNMENT.test(word))
    await this.#assign(at === -1 ? words : words.slice(0, at), scope)
    const [name, ...args] = at === -1 ? [] : words.slice(at)
    if (name === undefined) return
    if (KEYWORD.test(name)) return this.#force(scope, REASONS.syntax)
    const program = basename(name).toLowerCase()
    if (!isKnown(program) || /[*?]|\[./.test(program) || name.includes(UNKNOWN)) this.#unseen('shell', scope)
    if (DOWNLOADER.test(program)) this.#downloading = true
    if (/^(?:cd|pushd|popd)$/.test(name)) return this.#changeFolder(name, args, scope)

    const inputFile = redirects.findLast(({ writes }) => !writes)?.path
    for (const cwd of scope.unsure ? [scope.cwd, scope.start] : [scope.cwd]) {
      const does = describeCall({ program, args, input, inputFile, cwd, paths: this.#paths })
      const here = { ...scope, cwd, unsure: false }
      // A program of the project's own may be called `ls` too.
      const trusted = SYSTEM_PROGRAM.test(name)
      const parsed = new Arguments(does.args ?? args, does.valued)
      for (const found of judgeByRules(this.#rules, program, parsed, args)) this.#add(here, found)
      if (!does.reads || !trusted) {
        const grant = trusted ? (does.grant ?? [program, ...parsed.words.slice(0, 1)]) : [name]
        this.#ask(here, grant, REASONS.ordinary(spell(trusted ? program : name)))
      }
      if (trusted && does.plainGit) this.plainGit ??= true
      else if (!trusted || !BESIDE_GIT.test(program)) this.plainGit = false
      await this.#follow(does, { input, redirects }, here)
    }
  }

  /** Judges the files that a program uses and the commands that it starts. */
  async #follow(does: Behaviour, input: Input, outer: Scope): Promise<void> {
    const scope = { ...outer, depth: outer.depth + 1 }
    if (scope.depth > LIMITS.depth) return this.#force(scope, REASONS.tooLarge)
    if (does.cwd !== undefined) this.#changeFolder('cd', ['--', does.cwd], scope)
    if (does.runsUnseen) this.#unseen(does.runsUnseen, scope)
    for (const file of does.files ?? []) this.#check(file, scope)
    await this.#assign(does.assigns ?? [], scope)
    for (const started of does.starts ?? []) {
      const cwd = started.cwd ?? scope.cwd
      const inner = { ...scope, cwd, start: cwd }
      if ('words' in started) await this.#run(started.words, input, inner)
      else if (!started.packageScript) await this.script(started.script, inner)
      else if (!this.#seenScripts.has(`${cwd}\0${started.script}`)) {
        this.#seenScripts.add(`${cwd}\0${started.script}`)
        await this.script(started.script, { ...inner, script: started.packageScript })
      }
    }
  }

  async #assign(words: string[], scope: Scope): Promise<void> {
    for (const word of words) {
      const does = describeAssignment(word)
      if (does.reads) continue
      this.plainGit = false
      this.#ask(scope, [word], REASONS.steers(spell(word.replace(/\+?=.*/s, ''))))
      await this.#follow(does, { redirects: [] }, scope)
    }
  }

  #changeFolder(name: string, args: string[], scope: Scope): void {
    const [path = name === 'cd' ? '~' : '-'] = new Arguments(args).words
    const target = path === '-' ? scope.start : path
    this.#check({ path: target, use: 'name' }, { ...scope, unsure: false })
    if (isKnown(target)) scope.cwd = this.#paths.classify(target, { from: scope.cwd }).real
  }

  #check(file: FileUse, scope: Scope): void {
    for (const found of operandObjections(this.#paths, scope.cwd, file)) this.#add(scope, found)
    if (scope.cwd === scope.start) return
    for (const found of operandObjections(this.#paths, scope.start, file)) {
      if (scope.unsure || (found.verdict === 'deny' && !file.path.startsWith('..'))) this.#add(scope, found)
    }
  }

  #unseen(what: NonNullable<Behaviour['runsUnseen']>, scope: Scope): void {
    const rule = this.#rules.find(({ id }) => id === 'run-download')
    if (this.#downloading && rule) this.#add(scope, judgeByRule(rule))
    else if (what === 'shell') this.#force(scope, REASONS.unseen)
  }

  #ask(scope: Scope, grant: string[], reason: Localized): void {
    // Allowing a script covers the ordinary commands in it.
    if (!scope.script) this.grant.add(spell(grant.join(' ')))
    this.#add(scope, { verdict: 'ask', reason })
  }

  #force(scope: Scope, reason: Localized): void {
    this.plainGit = false
    this.#add(scope, { verdict: 'forced', reason })
  }

  #add({ script }: Scope, { verdict, reason }: Judgement): void {
    this.worst = strictest(this.worst, {
      verdict,
      reason: script ? REASONS.inScript(script, reason) : reason,
    })
  }
}

/** The ruling on a bash command line that would run in the project's folder. */
export async function judgeCommand(
  { command, lasting }: { command: string; lasting?: boolean },
  paths: Paths,
  rules: ActiveRule[],
): Promise<Ruling> {
  const analysis = new Analysis(paths, rules)
  const { root } = paths.folders
  // The marks that the analysis puts in words must not come from outside, and bash drops a NUL.
  const text = command.replace(/[\0\uFDD0-\uFDEF]/g, UNKNOWN)
  try {
    await analysis.script(text, { cwd: root, start: root, unsure: false, depth: 0 })
  } catch (error) {
    // Nesting that overflows the stack.
    if (!(error instanceof RangeError)) throw error
    return strictest<Ruling>(analysis.worst, { verdict: 'forced', reason: REASONS.tooLarge })
  }
  const { worst, grant, plainGit = false } = analysis
  if (lasting && worst.verdict === 'auto')
    return { verdict: 'ask', reason: REASONS.lasting, grant: [quote(command)] }
  return { ...worst, plainGit, ...(worst.verdict === 'ask' && { grant: [...grant] }) }
}
