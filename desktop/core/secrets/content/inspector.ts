import { dirname, join, relative } from 'node:path'
import type { Host } from '../../base/host.ts'
import type { Inspector, Suspect } from '../../files/content-scan.ts'
import { type NamedFile, stampAt } from '../../files/folder.ts'
import { classifyName } from '../../files/path-class.ts'
import { readStart, textOfBytes } from '../../files/read-start.ts'
import { readBlobs } from '../../git/blobs.ts'
import { repositoryOf } from '../../git/layout.ts'
import { fileType } from './file-types.ts'
import { KEY_HINTS, privateKeysIn } from './private-keys.ts'
import { secretsInSettings } from './settings.ts'

const PRIORITIES = {
  skipped: 'never',
  source: 'unlikely',
  settings: 'likely',
  config: 'likely',
  other: 'likely',
} as const

const isCode = (path: string): boolean => /^(?:source|config)$/.test(fileType(path))

/** Whether git has a file's secrets, and the state of the file and of git's index for which that is known. */
interface Answer {
  inGit: boolean
  stamp: string
  index: { path: string; stamp: string }
}

/** Tells the file index which files hold a secret under an ordinary name, and how to treat each. */
export class ContentInspector implements Inspector {
  readonly hints = KEY_HINTS
  readonly #host: Host
  readonly #answers = new Map<string, Answer>()

  constructor(host: Host) {
    this.#host = host
  }

  priority(path: string) {
    return PRIORITIES[fileType(path)]
  }

  inspect(path: string, text: string): Suspect['holds'] | undefined {
    if (privateKeysIn(text).length) return 'key'
    const isSettings = /^(?:settings|config)$/.test(fileType(path)) && classifyName(path).class === 'open'
    return isSettings && secretsInSettings(path, text).length ? 'settings' : undefined
  }

  async sort(root: string, suspects: Suspect[]) {
    await this.#askGit(
      root,
      suspects.filter(({ path, holds }) => holds === 'settings' || isCode(path)),
    )
    const files: NamedFile[] = []
    const tracked: Suspect[] = []
    for (const suspect of suspects) {
      const { path, holds } = suspect
      const inGit = this.#answers.get(join(root, path))?.inGit
      // Committed code with a key in it is mostly a test, which builds must still be able to read.
      if (holds === 'key')
        files.push({
          path,
          class: 'sealed',
          kind: inGit && isCode(path) ? 'source' : 'data',
          byContent: true,
        })
      else if (inGit) tracked.push(suspect)
      else files.push({ path, class: 'open', kind: 'credentials', byContent: true })
    }
    return { files, tracked }
  }

  /**
   * Finds out whether git's staged copy of each file holds its secret values. It is not enough that git tracks
   * the path: a command could stage an empty copy to have the cover taken off.
   */
  async #askGit(root: string, suspects: Suspect[]): Promise<void> {
    const unanswered = suspects.filter((suspect) => !this.#isAnswered(root, suspect))
    for (const [top, group] of Map.groupBy(
      unanswered,
      ({ path }) => repositoryOf(dirname(join(root, path)))?.top,
    )) {
      const indexPath = join(repositoryOf(top ?? root)?.gitDir ?? join(root, '.git'), 'index')
      const index = { path: indexPath, stamp: stampAt(indexPath) }
      const names = group.map(({ path }) => `:0:${relative(top ?? root, join(root, path))}`)
      // Where git fails, the files stay covered.
      const blobs = top && index.stamp ? await readBlobs(this.#host, top, names).catch(() => []) : []
      for (const [at, suspect] of group.entries()) {
        const blob = blobs[at]
        const inGit = blob !== undefined && holdsAll(textOfBytes(blob), root, suspect)
        this.#answers.set(join(root, suspect.path), { inGit, stamp: suspect.stamp, index })
      }
    }
  }

  #isAnswered(root: string, { path, stamp }: Suspect): boolean {
    const answer = this.#answers.get(join(root, path))
    return answer?.stamp === stamp && (answer.inGit || stampAt(answer.index.path) === answer.index.stamp)
  }
}

/** Whether a blob has every secret that the file has now. */
function holdsAll(blob: string, root: string, { path, holds }: Suspect): boolean {
  const text = readStart(join(root, path)) ?? ''
  const values =
    holds === 'key' ? privateKeysIn(text) : secretsInSettings(path, text).map(({ value }) => value)
  return values.length > 0 && values.every((value) => blob.includes(value))
}
