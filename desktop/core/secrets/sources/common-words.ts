import { join } from 'node:path'
import type { Host } from '../../base/host.ts'
import { stampAt } from '../../files/folder.ts'
import { classifyName } from '../../files/path-class.ts'
import { repositoryOf } from '../../git/layout.ts'
import type { Secret } from '../scrub/secret.ts'
import type { Scrubber } from '../scrubber.ts'
import { spansOf } from '../spans.ts'
import { isPlainText } from '../values/words.ts'

const isMadeOfWords = ({ value, contexts }: Secret): boolean =>
  !contexts && /^[\p{L}\p{N} _.@/-]{3,64}$/u.test(value) && isPlainText(value, true)

/**
 * Finds the secrets made of words that the project's open, tracked source or paths hold too, such as a
 * development password that is the project's name. The model can read those anyway.
 */
export class CommonWords {
  readonly #host: Host
  readonly #root: string
  readonly #scrubber: Scrubber
  /** Each value's names. */
  readonly #names = new Map<string, Set<string>>()
  readonly #unsearched = new Set<string>()
  readonly #common = new Map<string, Set<string>>()

  constructor(host: Host, root: string, scrubber: Scrubber) {
    this.#host = host
    this.#root = root
    this.#scrubber = scrubber
  }

  consider(secret: Secret): void {
    if (!isMadeOfWords(secret)) return
    const names = this.#names.get(secret.value)
    if (names) return void names.add(secret.name)
    this.#names.set(secret.value, new Set([secret.name]))
    this.#unsearched.add(secret.value)
  }

  has(value: string): boolean {
    return this.#common.has(value)
  }

  /**
   * Each value is searched for once, when there is a repository. Where git fails, it stays hidden everywhere.
   * `holders` gives the files that secrets are learned from, which prove nothing.
   */
  async refresh(holders: () => string[]): Promise<void> {
    const repository = this.#unsearched.size ? repositoryOf(this.#root) : undefined
    if (!repository || !stampAt(join(repository.gitDir, 'index'))) return
    const values = [...this.#unsearched]
    this.#unsearched.clear()
    const closed = new Set(holders())
    const isOpen = (path: string) => !closed.has(path) && classifyName(path).class === 'open'
    const found = await this.#search(values, isOpen).catch(() => [])
    for (const value of found) this.#common.set(value, this.#names.get(value)!)
    if (found.length) this.#scrubber.declareCommon(this.#common)
  }

  async #search(values: string[], isOpen: (path: string) => boolean): Promise<string[]> {
    // The values go by standard input, since other users can read a process's arguments.
    const grep = [
      'grep',
      '--cached',
      '--no-color',
      '--no-line-number',
      '--no-column',
      '--no-full-name',
      '-IFwoz',
      '-f',
      '-',
    ]
    const [listed, matched] = await Promise.all([
      this.#host.git(this.#root, ['ls-files', '-z']),
      this.#host.git(this.#root, grep, { input: `${values.join('\n')}\n` }),
    ])
    const inSource = new Set(
      [...String(matched.stdout).matchAll(/([^\0]+)\0(.*)\n/g)].flatMap(([, path, value]) =>
        isOpen(path!) ? [value] : [],
      ),
    )
    const paths = String(listed.stdout)
    return values.filter((value) => inSource.has(value) || standsAlone(value, paths))
  }
}

/** Whether a text holds a value with no letter or digit on either side. */
const standsAlone = (value: string, text: string): boolean =>
  spansOf(value, text).some(
    ({ start }) => !/[A-Za-z0-9]/.test(text.charAt(start - 1) + text.charAt(start + value.length)),
  )
