import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { isInside } from '../../base/fs.ts'
import { Queue } from '../../base/queue.ts'
import { quote } from '../../base/quote.ts'
import { clip } from '../clip.ts'
import type { WorkbenchParts } from '../parts.ts'
import type { Check, Problem } from './check.ts'
import { coverageNotes } from './coverage.ts'
import { planChecks } from './plan.ts'

const MAX_SHOWN = 100
const MAX_ANSWER = 20_000
const MAX_OUTPUT = 32 * 1024 * 1024
const TIME_LIMIT_S = 180
/** The shell's exit code for a program that is not there. */
const NOT_FOUND = 127
const WITHHELD = '(message left out: the file is sealed or guarded)'

interface Outcome {
  problems: Problem[]
  /** Set for a compiler. */
  compiled: string[] | undefined
  idle: boolean
}

const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`

function tally(problems: Problem[]): string {
  const errors = problems.filter(({ severity }) => severity === 'error').length
  const warnings = problems.length - errors
  return count(errors, 'error') + (warnings ? `, ${count(warnings, 'warning')}` : '')
}

/** Runs a project's compiler and linters in the sandbox, and words what they find for the model. */
export class Diagnostics {
  readonly #root: string
  readonly #parts: WorkbenchParts
  readonly #queue = new Queue()
  /** Build info quotes source code, so it stays out of the data folder and ends with Cofre. */
  readonly #cache = realpathSync(mkdtempSync(join(tmpdir(), 'cofre-diagnostics-')))

  constructor(root: string, parts: WorkbenchParts) {
    this.#root = root
    this.#parts = parts
  }

  /** The problems in `path`, a file or folder of the project. */
  report(path: string, signal: AbortSignal): Promise<{ text: string; failed: boolean }> {
    return this.#queue.run(async () => {
      const root = this.#root
      const target = resolve(root, path)
      if (!isInside(root, target)) throw new Error(`${path} is outside the project.`)
      if (!existsSync(target)) throw new Error(`${path} does not exist.`)
      if (!isInside(root, realpathSync(target))) throw new Error(`${path} leads outside the project.`)
      const { checks, notes } = planChecks(root, target, await this.#parts.files.current(), this.#cache)
      const concerns = ({ file }: Problem) =>
        !file || target === root || file.endsWith('.json') || isInside(target, file)

      const problems = new Map<string, Problem>()
      const compiled = new Set<string>()
      let [finished, looked] = [true, false]
      for (const check of checks) {
        const outcome = await this.#run(check, signal)
        const note = (text: string) => notes.push(`${check.program.label} on ${check.subject}: ${text}`)
        if (typeof outcome === 'string') {
          note(outcome)
          finished = false
          continue
        }
        const wanted = outcome.problems.filter(concerns)
        // Configs that overlap report the same problem.
        for (const problem of wanted) problems.set(JSON.stringify(problem), problem)
        for (const file of outcome.compiled ?? []) compiled.add(file)
        const covers = outcome.compiled?.some((file) => isInside(target, file)) ?? !outcome.idle
        looked ||= covers || wanted.length > 0
        note(
          covers || wanted.length
            ? tally(wanted)
            : `did not check ${relative(root, target) || '.'}, which its config leaves out`,
        )
      }
      if (finished && compiled.size)
        notes.push(...coverageNotes(root, target, compiled, problems.size).map((note) => this.#clean(note)))
      const failed = !finished || !looked
      return { text: [...notes, ...(await this.#list([...problems.values()]))].join('\n'), failed }
    })
  }

  close(): void {
    rmSync(this.#cache, { recursive: true, force: true })
  }

  /** The problems, with absolute paths; or why the check did not finish. */
  async #run(check: Check, signal: AbortSignal): Promise<Outcome | string> {
    signal.throwIfAborted()
    // The system may have tidied its temp folder during a long session.
    if (check.cache) mkdirSync(check.cache, { recursive: true, mode: 0o700 })
    let output = ''
    const flooded = new AbortController()
    const process = await this.#parts.sandbox.start({
      command: `cd ${quote(check.folder)} && ${[...check.program.command, ...check.args].map(quote).join(' ')}`,
      access: check.access,
      env: { NO_COLOR: '1' },
      readable: check.program.folders.filter((folder) => !isInside(this.#root, folder)),
      writable: check.cache ? [check.cache] : [],
      placeholders: check.placeholders,
      signal: AbortSignal.any([signal, flooded.signal]),
      timeoutMs: TIME_LIMIT_S * 1000,
      onOutput(text) {
        if (output.length < MAX_OUTPUT) output += text
        else flooded.abort()
      },
    })
    const { exitCode, ended } = await process.exited
    signal.throwIfAborted()
    if (flooded.signal.aborted) return 'stopped, because it printed too much. Give a `path` to check less.'
    if (ended === 'timeout') return `stopped after ${TIME_LIMIT_S} seconds. Give a \`path\` to check less.`
    if (ended) return 'interrupted, because a secret file changed. Check again.'
    const plain = stripVTControlCharacters(output)
    const problems = check.parse(plain)
    const compiled = check.compiled?.(plain)
    if (exitCode === NOT_FOUND && !problems.length)
      return 'not installed. Install it in the project, then check again.'
    const idle = check.idle?.test(plain) ?? false
    if (exitCode !== 0 && problems.length === 0 && !idle)
      return `failed with exit code ${exitCode}:\n${this.#clean(plain.trim())}`
    return {
      problems: problems
        .map((problem) => ({
          ...problem,
          file: problem.file && resolve(check.folder, problem.file),
        }))
        .filter(({ file }) => !file || !check.placeholders?.[relative(this.#root, file)]),
      compiled,
      idle,
    }
  }

  async #list(problems: Problem[]): Promise<string[]> {
    const errorsFirst = problems.toSorted((a, b) => a.severity.localeCompare(b.severity))
    const lines: string[] = []
    let size = 0
    for (const { file, line, column, severity, code, message } of errorsFirst.slice(0, MAX_SHOWN)) {
      if (size > MAX_ANSWER) break
      // A message quotes its file, so it is shown only where `read_file` would need no approval.
      const open =
        !file || (await this.#parts.permissions.judge([{ kind: 'read', path: file }])).verdict === 'auto'
      const place = file ? `${[relative(this.#root, file), line, column].filter(Boolean).join(':')}: ` : ''
      const text = this.#clean(`${place}${severity} ${code}: ${open ? message : WITHHELD}`)
      size += text.length
      lines.push(text)
    }
    const more = problems.length - lines.length
    return more > 0 ? [...lines, `[${more} more: mend these first, or give a \`path\`]`] : lines
  }

  #clean(text: string): string {
    return clip(this.#parts.secrets.scrubber.scrub(text), 1000)
  }
}
