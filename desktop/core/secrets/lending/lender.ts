import { basename, dirname, join } from 'node:path'
import { isLoopback } from '../../base/address.ts'
import { namesIn } from '../../base/folders.ts'
import type { FileIndex, SensitiveFile } from '../../files/file-index.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import { classifyName } from '../../files/path-class.ts'
import { readStart } from '../../files/read-start.ts'
import { entriesOf } from '../dotenv/entries.ts'
import { variablesOf } from '../dotenv/env-file.ts'
import { expandingLoader } from '../dotenv/loaders.ts'
import { spell } from '../dotenv/spelling.ts'
import type { ProjectSecrets } from '../project-secrets.ts'
import { Credential } from './credential.ts'
import { targetOf } from './destination.ts'
import { problems } from './problems.ts'
import { expanded, withReferences } from './references.ts'
import type { Target, Values } from './target.ts'

/** Lending a name never lends what a file keeps for a deployment. */
const DEPLOYED = /prod|stag|preview|live|backup|\.bak|\.old|~$/i

/** A package's link to the project's own file is lent through that file. */
const isSource = ({ kind, path, aliasOf, target }: SensitiveFile): boolean =>
  kind === 'dotenv' &&
  zoneOfFile(path) === 'own' &&
  !DEPLOYED.test(basename(path)) &&
  !aliasOf &&
  !(target && path.includes('/'))

/** Which of the agent's forms last saved a name, counting from 1; undefined if none did. */
export type AskedAt = (file: string, name: string) => number | undefined

/** Finds the credentials in a project's dotenv files. */
export class Lender {
  readonly #root: string
  readonly #files: FileIndex
  readonly #secrets: ProjectSecrets
  readonly #askedAt: AskedAt

  constructor(root: string, files: FileIndex, secrets: ProjectSecrets, askedAt: AskedAt) {
    this.#root = root
    this.#files = files
    this.#secrets = secrets
    this.#askedAt = askedAt
  }

  /** The dotenv files that a loan can come from, each with the names that it sets. */
  async sources(): Promise<{ file: string; names: string[] }[]> {
    await this.#secrets.refresh()
    return (await this.#files.current())
      .filter(isSource)
      .map(({ path }) => ({
        file: path,
        names: [...this.#read(path)].flatMap(([name, value]) => (value ? [name] : [])),
      }))
      .sort((a, b) => a.file.length - b.file.length)
  }

  /** Throws why `name` cannot be lent from this file. */
  credential(file: string, name: string, typed?: string): Credential {
    const stored = this.#read(file)
    if (!stored.get(name)) throw problems.unknown(name)
    const hidden = variablesOf(this.#standIn(file))
    const isSecret = (other: string) => hidden.has(other) && hidden.get(other) !== stored.get(other)
    const sent = withReferences([name], stored).filter(isSecret)
    if (!sent.length) throw problems.notSecret(name)

    const unescapes = Boolean(expandingLoader(this.#root, name, file))
    const values = expanded(stored, unescapes)
    const target = targetOf(name, values, typed)
    const proposed = withReferences(target.namedBy, stored).find((by) =>
      this.#isProposed(file, by, sent, target, stored),
    )
    if (proposed) throw problems.proposedHost(name, proposed)
    const source = { root: this.#root, file, values, shown: expanded(hidden, unescapes) }
    const credential = new Credential(source, name, target)
    this.#secrets.scrubber.allowShape(credential.standIn)
    return credential
  }

  /** A file's stand-in, with these variables in place of its usual ones. */
  standInWith(file: string, variables: Record<string, string>): string {
    const spelled = (name: string) => spell(variables[name]!)
    const text = this.#standIn(file)
    const entries = entriesOf(text).filter(({ name }) => Object.hasOwn(variables, name))
    const added = Object.keys(variables).filter((name) => !entries.some((entry) => entry.name === name))
    return (
      entries.reduceRight(
        (rest, { name, valueStart, end }) => rest.slice(0, valueStart) + spelled(name) + rest.slice(end),
        text,
      ) + added.map((name) => `\n${name}=${spelled(name)}\n`).join('')
    )
  }

  /**
   * Whether the variable `by`, which names the host, may not be the user's choice: the agent asked for it on a
   * later form than for the secrets that would be `sent`, or it still has a template's value.
   */
  #isProposed(file: string, by: string, sent: string[], { address }: Target, stored: Values): boolean {
    const others = sent.filter((name) => name !== by)
    const askedAt = this.#askedAt(file, by) ?? 0
    if (others.some((name) => askedAt > (this.#askedAt(file, name) ?? 0))) return true
    if (!others.length || isLoopback(address.host) || !stored.get(by)?.includes(address.host)) return false
    const templates = namesIn(join(this.#root, dirname(file)))
      .filter((name) => classifyName(name).kind === 'template')
      .map((name) => join(dirname(file), name))
    return templates.some((template) => this.#read(template).get(by) === stored.get(by))
  }

  #read(file: string): Map<string, string> {
    return variablesOf(readStart(join(this.#root, file)) ?? '')
  }

  #standIn(file: string): string {
    return this.#secrets.standIn({ path: file, kind: 'dotenv' }) ?? ''
  }
}
