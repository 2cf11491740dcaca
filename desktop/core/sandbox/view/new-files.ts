import { isInside, pathIn, readSmall, statOf } from '../../base/fs.ts'
import type { Inventory, SensitiveFile } from '../../files/file-index.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import { isInObjects } from '../../git/blobs.ts'
import type { Parts } from '../parts.ts'
import type { Prepared } from '../prepare.ts'
import { mayWrite } from '../request.ts'
import { hides, type Mask, maskOf, masksOf } from './masks.ts'

const PACKAGES = /(^|\/)(node_modules|site-packages|vendor)\//

/** Files by path, and by inode and birth time, so that one is still known after a save or a rename. */
class FileSet {
  readonly #keys = new Set<string>()

  add(path: string, identity = identityOf(path)): void {
    this.#keys.add(path).add(identity)
  }

  has = (path: string): boolean => this.#keys.has(path) || this.#keys.has(identityOf(path))
}

function identityOf(path: string): string {
  const stats = statOf(path)
  return stats ? `${stats.ino}:${stats.birthtimeMs}` : path
}

/**
 * Sorts the sensitive files that appear or change while one command runs. Linux does not say who made a file,
 * so this goes only by what the command cannot have done: touch a covered file, or write while it is paused.
 */
export class NewFiles {
  readonly #parts: Parts
  readonly #prepared: Prepared
  readonly #users = new FileSet()
  readonly #covered = new FileSet()
  /** Paths that this command may go on using. */
  readonly #open = new Set<string>()
  /** The identities of those that the user said the command made. */
  readonly #granted = new Set<string>()
  readonly #undecided = new Map<string, { file: SensitiveFile; identity: string }>()
  readonly #standIns = new Set<string>()
  #last: Inventory

  constructor(parts: Parts, prepared: Prepared) {
    this.#parts = parts
    this.#prepared = prepared
    this.#last = prepared.inventory
    this.#rememberStandIns(prepared.masks)
    for (const { file } of prepared.masks) {
      const path = this.#pathOf(file)
      this.#users.add(path, file.kind === 'source' ? path : undefined)
    }
  }

  /** Whether a new file holds a secret and may be the command's own. Until `decide`, it counts as covered. */
  get undecided(): boolean {
    return this.#undecided.size > 0
  }

  /** Takes in what changed since the last call, and gives those files that need a cover. */
  sort(now: Inventory, { paused }: { paused: boolean }): SensitiveFile[] {
    const changed = changedFiles(this.#last, now)
    this.#last = now
    return changed.filter((file) => {
      const path = this.#pathOf(file)
      this.#open.delete(file.path)
      if (paused || this.#users.has(path) || !this.#canWrite(path)) this.#users.add(path)
      else if (this.#covered.has(path) || file.target) this.#covered.add(path)
      else if (this.#granted.has(identityOf(path)) || this.#isHarmless(file)) this.#open.add(file.path)
      else this.#undecided.set(path, { file, identity: identityOf(path) })
      return !this.#open.has(file.path)
    })
  }

  /** Puts the undecided files that git does not have to `madeByCommand`, and gives those that get a cover. */
  async decide(madeByCommand: (paths: string[]) => Promise<boolean>): Promise<SensitiveFile[]> {
    const asked = []
    for (const [path, entry] of this.#undecided) {
      if (!statOf(path) || (await isInObjects(this.#parts.host, path))) this.#open.add(entry.file.path)
      else asked.push({ path, ...entry })
    }
    this.#undecided.clear()
    const granted = asked.length > 0 && (await madeByCommand(asked.map(({ file }) => file.path)))
    for (const { path, file, identity } of asked) {
      if (!granted) this.#covered.add(path, identity)
      else if (this.#granted.add(identity)) this.#open.add(file.path)
    }
    return granted ? [] : asked.map(({ file }) => file)
  }

  /** How the project's sensitive files must appear to the command, as of the last `sort`. */
  masks(): Mask[] {
    const files = this.#parts.buildOutput.without(this.#last.files)
    const kept = files.filter(({ path }) => !this.#open.has(path))
    return this.#rememberStandIns(masksOf(kept, this.#prepared.rules))
  }

  /** The files that are new or changed since the command began, and not plainly the user's. */
  unexplained(): SensitiveFile[] {
    const changed = changedFiles(this.#prepared.inventory, this.#last)
    return changed.filter((file) => !this.#users.has(this.#pathOf(file)))
  }

  /** Whether a file came with a package, or is a build's copy of a dotenv file as the command saw it. */
  isBuildOutput(file: SensitiveFile): boolean {
    if (file.target || file.aliasOf || zoneOfFile(file.path) === 'own') return false
    return PACKAGES.test(file.path) || this.#isCopy(file)
  }

  #canWrite(path: string): boolean {
    const { rules, covers } = this.#prepared
    const inReach = mayWrite(rules.access) && isInside(rules.access === 'git' ? rules.top : rules.root, path)
    return inReach && !covers.some((cover) => isInside(cover.path, path))
  }

  #isHarmless(file: SensitiveFile): boolean {
    if (file.kind === 'source' || this.isBuildOutput(file) || this.#isCopy(file)) return true
    return !hides(maskOf(file, this.#prepared.rules)) || !this.#parts.secrets.holdsSecret(file)
  }

  #isCopy(file: SensitiveFile): boolean {
    const text = readSmall(this.#pathOf(file))
    if (!text || this.#prepared.rules.access === 'real') return false
    const isShown = ({ as, file: { kind }, path }: Mask) =>
      as === 'read-only' && kind === 'dotenv' && readSmall(path) === text
    return this.#standIns.has(text) || this.#prepared.masks.some(isShown)
  }

  #rememberStandIns(masks: Mask[]): Mask[] {
    for (const mask of masks) if (mask.as === 'stand-in') this.#standIns.add(mask.text)
    return masks
  }

  #pathOf = ({ path }: SensitiveFile) => pathIn(this.#prepared.rules.root, path)
}

function changedFiles(before: Inventory, now: Inventory): SensitiveFile[] {
  if (now.files === before.files) return []
  const stamps = new Map(before.files.map(({ path, stamp }) => [path, stamp]))
  return now.files.filter(({ path, stamp }) => stamps.get(path) !== stamp)
}
