import type { Paths } from '../files/paths.ts'
import { COMMAND_REASONS as REASONS } from './command-reasons.ts'
import type { Ruling } from './effects.ts'
import { Findings, type Source } from './findings.ts'
import { isStandardDevice, operandObjections } from './operand-verdict.ts'
import { type Behaviour, type FileUse, PACKAGE_SCRIPT } from './programs/behaviour.ts'
import { ASSIGNMENT, describeAssignment } from './programs/environment.ts'
import { describeCall } from './programs/index.ts'
import { ownProgram } from './programs/script-files.ts'
import { type Invocation, invocationOf, programOf } from './rules/invocation.ts'
import { judgeByRule, judgeByRules } from './rules/match.ts'
import { meaningsOf } from './rules/meaning.ts'
import type { ActiveRule } from './rules/rule.ts'
import { type SeenCall, typesOutScript } from './rules/script-text.ts'
import { Arguments } from './shell/options.ts'
import { parseScript } from './shell/script.ts'
import { KEYWORD, type SimpleCommand, type Step } from './shell/steps.ts'
import { isKnown, spell, toSource, UNKNOWN } from './shell/word.ts'

const LIMITS = { characters: 500_000, depth: 16, commands: 5000 }

const SYSTEM_PROGRAM = /^(?:(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/bin\/)?[^/A-Z]+$/
const DOWNLOADER = /^(?:curl|wget|fetch|https?|xh|aria2c|nc|ncat)$/
/** Programs with no way to write, which may stand beside a plain git command. */
const BESIDE_GIT = /^(?:echo|true|pwd|ls|cat|head|tail|grep|wc)$/

/** Where a command runs. `cd` changes it for the commands that follow. */
interface Scope extends Source {
  /** The folder that it runs in, if every `cd` so far worked. */
  cwd: string
  /** The folder where the script began, in which the shell still is if a `cd` failed. */
  start: string
  /** It runs even if a `cd` failed, as after `;`, so it is judged in both folders. */
  mayRunInStart: boolean
  depth: number
  /** The variables set for it alone, and the programs that started it. */
  assigns: string[]
  within: Invocation[]
}

type Input = Pick<SimpleCommand, 'input' | 'redirects'>

/** One pass over a command line and all that it starts. */
class Analysis {
  readonly found = new Findings()
  readonly #paths: Paths
  readonly #rules: ActiveRule[]
  readonly #seenScripts = new Set<string>()
  /** The variables set for the rest of the line. */
  readonly #exported: string[] = []
  /** The calls that are part of no package.json script. */
  readonly #typed: SeenCall[] = []
  #branch: string | undefined
  #commands = 0
  /** The current pipeline has a program that downloads, whose output a later one could run. */
  #downloading = false

  constructor(paths: Paths, rules: ActiveRule[]) {
    this.#paths = paths
    this.#rules = rules
  }

  async script(text: string, outer: Scope, names?: ReadonlySet<string>): Promise<void> {
    const scope = { ...outer, depth: outer.depth + 1 }
    const tooLarge =
      text.length > LIMITS.characters || scope.depth > LIMITS.depth || this.#commands > LIMITS.commands
    if (tooLarge) return this.found.giveUp()
    if (text.includes(UNKNOWN)) this.#unseen('shell', scope)
    const { steps, understood } = await parseScript(text, names)
    if (!understood) this.found.force(scope, REASONS.syntax)
    await this.#steps(steps, { ...scope })
    if (understood) return
    // A mistake in one part must not hide a refusal in another.
    const pieces = text.split(/&&|\|\||[;|\n]/)
    if (pieces.length > 1) for (const piece of pieces) await this.script(piece, scope)
  }

  /** Refuses a line that types out the commands of a blocked package.json script. Call it last. */
  async blockTypedScripts(): Promise<void> {
    for (const rule of this.#rules) {
      if (rule.action === 'block' && (await typesOutScript(rule, this.#typed, this.#paths)))
        this.found.addByRule({}, judgeByRule(rule))
    }
  }

  async #steps(steps: Step[], scope: Scope): Promise<void> {
    for (const step of steps) {
      if (step.kind === 'regardless') scope.mayRunInStart = scope.cwd !== scope.start
      else if (step.kind === 'subshell') await this.#steps(step.steps, { ...scope })
      else if (++this.#commands > LIMITS.commands) return this.found.giveUp()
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
      if (writes && !isStandardDevice(path)) {
        this.found.ask(scope, ['>', path], REASONS.writes(spell(path)))
        this.found.plainGit = false
      }
    }
    await this.#run(command.words, command, scope)
  }

  async #run(words: string[], { input, redirects }: Input, scope: Scope): Promise<void> {
    const at = words.findIndex((word) => !ASSIGNMENT.test(word))
    const assigns = at === -1 ? words : words.slice(0, at)
    await this.#assign(assigns, scope)
    const [name, ...args] = at === -1 ? [] : words.slice(at)
    if (name === undefined) return void this.#exported.push(...assigns)
    if (KEYWORD.test(name)) return this.found.force(scope, REASONS.syntax)
    const program = programOf(name)
    if (!isKnown(program) || /[*?]|\[./.test(program) || name.includes(UNKNOWN)) this.#unseen('shell', scope)
    if (DOWNLOADER.test(program)) this.#downloading = true
    if (/^(?:cd|pushd|popd)$/.test(name)) {
      this.#applyRules(invocationOf(name, args, {}), scope)
      return this.#changeFolder(name, args, scope)
    }

    const inputFile = redirects.findLast(({ writes }) => !writes)?.path
    for (const cwd of scope.mayRunInStart ? [scope.cwd, scope.start] : [scope.cwd]) {
      const does = describeCall({
        program,
        args,
        input,
        inputFile,
        cwd,
        branch: this.#branch,
        paths: this.#paths,
      })
      this.#branch = does.branch ?? this.#branch
      const here = { ...scope, cwd, mayRunInStart: false, assigns: [...scope.assigns, ...assigns] }
      // A program of the project's own may be called `ls` too.
      const trusted = SYSTEM_PROGRAM.test(name)
      const call = invocationOf(name, args, does)
      this.#applyRules(call, here)
      if (!does.reads || !trusted) {
        const grant = trusted ? (does.grant ?? [program, ...call.args.words.slice(0, 1)]) : [name]
        this.found.ask(here, grant, REASONS.ordinary(spell(trusted ? program : name)))
      }
      if (trusted && does.plainGit) this.found.plainGit ??= true
      else if (!trusted || !BESIDE_GIT.test(program)) this.found.plainGit = false
      const inside = { ...here, within: [...scope.within, call] }
      await this.#follow(does, { input, redirects }, inside)
      await this.#followFile(name, args, inside)
    }
  }

  #applyRules(call: Invocation, scope: Scope): void {
    const context = {
      ...scope,
      root: this.#paths.folders.root,
      assigns: [...this.#exported, ...scope.assigns],
    }
    if (!scope.script) this.#typed.push({ call, context })
    for (const found of judgeByRules(this.#rules, call, context)) this.found.addByRule(scope, found)
  }

  /** A blocked command stays blocked behind a link, and inside one of the project's shell scripts. */
  async #followFile(name: string, args: string[], scope: Scope): Promise<void> {
    if (!this.#rules.some(({ action }) => action === 'block')) return
    const { link, shell } = ownProgram(this.#paths, name, scope.cwd)
    if (link) await this.#follow({ sameAs: [[link, ...args]] }, { redirects: [] }, scope)
    const inner = { ...scope, file: spell(name.replace(/^\.\//, '')) }
    if (shell && this.#isNew(shell, inner)) await this.script(shell, inner)
  }

  /** Scripts can call each other in a circle. */
  #isNew(script: string, { cwd, assigns, file, respelled }: Scope): boolean {
    const key = JSON.stringify([script, cwd, [...new Set(assigns)], Boolean(file), respelled])
    if (this.#seenScripts.has(key)) return false
    this.#seenScripts.add(key)
    return true
  }

  /** Judges the files that a program uses and the commands that it starts. */
  async #follow(does: Behaviour, input: Input, outer: Scope): Promise<void> {
    const scope = { ...outer, depth: outer.depth + 1 }
    if (scope.depth > LIMITS.depth) return this.found.giveUp()
    if (does.cwd !== undefined) this.#changeFolder('cd', ['--', does.cwd], scope)
    if (does.runsUnseen) this.#unseen(does.runsUnseen, scope)
    for (const file of does.files ?? []) this.#check(file, scope)
    await this.#assign(does.assigns ?? [], scope)
    this.#exported.push(...(does.assigns ?? []))
    for (const started of does.starts ?? []) {
      const cwd = started.cwd ?? scope.cwd
      const inner = { ...scope, cwd, start: cwd }
      if ('words' in started) await this.#run(started.words, input, inner)
      else if (!started.packageScript) await this.script(started.script, inner)
      else if (this.#isNew(started.script, inner)) {
        const name = started.packageScript
        this.found.addScript(scope, name, started.script)
        this.#applyRules(invocationOf(PACKAGE_SCRIPT, [name], {}), inner)
        await this.script(started.script, { ...inner, script: name })
      }
    }
    for (const words of does.sameAs ?? []) {
      if (++this.#commands > LIMITS.commands) return this.found.giveUp()
      await this.#run(words, { redirects: [] }, { ...outer, depth: scope.depth, respelled: true })
    }
  }

  async #assign(words: string[], scope: Scope): Promise<void> {
    for (const word of words) {
      const does = describeAssignment(word)
      if (does.reads) continue
      this.found.plainGit = false
      this.found.ask(scope, [word], REASONS.steers(spell(word.replace(/\+?=.*/s, ''))))
      await this.#follow(does, { redirects: [] }, scope)
    }
  }

  #changeFolder(name: string, args: string[], scope: Scope): void {
    const [path = name === 'cd' ? '~' : '-'] = new Arguments(args).words
    const target = path === '-' ? scope.start : path
    this.#check({ path: target, use: 'name' }, { ...scope, mayRunInStart: false })
    if (isKnown(target)) scope.cwd = this.#paths.classify(target, { from: scope.cwd }).real
  }

  #check(file: FileUse, scope: Scope): void {
    for (const found of operandObjections(this.#paths, scope.cwd, file)) this.found.add(scope, found)
    if (scope.cwd === scope.start) return
    // A name that is sealed in the starting folder is refused even after a `cd`.
    for (const found of operandObjections(this.#paths, scope.start, file)) {
      if (scope.mayRunInStart || (found.verdict === 'deny' && !file.path.startsWith('..')))
        this.found.add(scope, found)
    }
  }

  /** For a call that runs code which is not in the line. */
  #unseen(what: NonNullable<Behaviour['runsUnseen']>, scope: Scope): void {
    const rule = this.#rules.find(({ id }) => id === 'run-download')
    if (this.#downloading && rule) this.found.addByRule(scope, judgeByRule(rule))
    else if (what === 'shell') this.found.force(scope, REASONS.unseen)
  }
}

/** The ruling on a bash command line that would run in the project's folder. */
export async function judgeCommand(
  { command, lasting }: { command: string; lasting?: boolean },
  paths: Paths,
  rules: ActiveRule[],
): Promise<Ruling> {
  const read = async (rule: ActiveRule) =>
    rule.custom ? { ...rule, meanings: await meaningsOf(rule.pattern, paths) } : rule
  const analysis = new Analysis(paths, await Promise.all(rules.map(read)))
  const { root } = paths.folders
  // The marks that the analysis puts in words must not come from outside, and bash drops a NUL.
  const text = command.replace(/[\0\uFDD0-\uFDEF]/g, UNKNOWN)
  try {
    await analysis.script(text, {
      cwd: root,
      start: root,
      mayRunInStart: false,
      depth: 0,
      assigns: [],
      within: [],
    })
    await analysis.blockTypedScripts()
  } catch (error) {
    // Nesting that overflows the stack.
    if (!(error instanceof RangeError)) throw error
    analysis.found.giveUp()
  }
  const { ruling } = analysis.found
  if (lasting && ruling.verdict === 'auto')
    return { verdict: 'ask', reason: REASONS.lasting, grant: [toSource(command)] }
  return ruling
}
