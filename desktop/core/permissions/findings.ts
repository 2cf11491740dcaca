import type { Localized } from '../../../shared-schema/text.ts'
import { strictest } from '../../../shared-schema/verdict.ts'
import { COMMAND_REASONS as REASONS } from './command-reasons.ts'
import { ONLY_READS, type Ruling } from './effects.ts'
import { spell } from './shell/word.ts'

/** What a command is part of, which decides what counts of it and how that is worded. */
export interface Source {
  /** A package.json script. */
  script?: string
  /** A shell script of the project's. Only Block rules look inside one. */
  file?: string
  /** Another spelling of a call that is being judged, so only the rules have anything to add. */
  respelled?: boolean
}

/** What the analysis of a command line has found so far. Nothing is ever taken back. */
export class Findings {
  /** Undefined until the first git command, and false for good after anything else. */
  plainGit: boolean | undefined
  #worst: Ruling = ONLY_READS
  readonly #grant = new Set<string>()
  readonly #scripts: NonNullable<Ruling['scripts']> = []

  get ruling(): Ruling {
    const grant = this.#worst.verdict === 'ask' && { grant: [...this.#grant] }
    return { ...this.#worst, plainGit: this.plainGit ?? false, scripts: this.#scripts, ...grant }
  }

  ask(source: Source, grant: string[], reason: Localized): void {
    // Allowing a script covers the ordinary commands in it.
    if (!source.script && !source.file && !source.respelled) this.#grant.add(spell(grant.join(' ')))
    this.add(source, { verdict: 'ask', reason })
  }

  force(source: Source, reason: Localized): void {
    this.plainGit = false
    this.add(source, { verdict: 'forced', reason })
  }

  /** Wherever the analysis stops short, the user must look. */
  giveUp(): void {
    this.force({}, REASONS.tooLarge)
  }

  add(source: Source, found: Ruling): void {
    if (!source.respelled) this.addByRule(source, found)
  }

  addByRule({ script, file }: Source, found: Ruling): void {
    if (file && !found.blockedBy) return
    const inScript = script ? REASONS.inScript(script, found.reason) : found.reason
    const reason = file ? REASONS.inFile(file, found.reason) : inScript
    this.#worst = strictest(this.#worst, { ...found, reason })
  }

  addScript({ file, respelled }: Source, name: string, text: string): void {
    if (!file && !respelled) this.#scripts.push({ name, text: spell(text) })
  }
}
