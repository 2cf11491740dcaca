import { join } from 'node:path'
import { CofreError } from '../../base/errors.ts'
import { isInside, statOf } from '../../base/fs.ts'
import { type Host, isPrivateFolder, userHome } from '../../base/host.ts'
import type { FileIndex, Inventory } from '../../files/file-index.ts'
import { stampOf } from '../../files/folder.ts'
import { mergeInventories } from '../../files/merge-inventories.ts'
import { isClaimed, repositoryOf } from '../../git/layout.ts'

/**
 * The part of the disk that a command sees of the user's work: the project, and around it the repository
 * that tracks it, if that is larger. Without the rest, git would take it all for deleted.
 */
export class Scope {
  /** The project, or the top of that repository. */
  top: string
  readonly #host: Host
  readonly #root: string
  readonly #own: FileIndex
  #outer: FileIndex | undefined
  /** The stamp of an index around the project that was found to track nothing in it. */
  #untrackedIn: string | undefined
  #merged: { own: Inventory; outer: Inventory; both: Inventory } | undefined

  constructor(host: Host, root: string, files: FileIndex) {
    this.#host = host
    this.#root = this.top = root
    this.#own = files
  }

  get indexes(): FileIndex[] {
    return this.#outer ? [this.#own, this.#outer] : [this.#own]
  }

  async locate(): Promise<void> {
    const home = userHome(this.#host)
    if (isPrivateFolder(this.#host, this.#root)) {
      throw new CofreError({
        en: `Commands cannot run in ${this.#root}: the home folder and Cofre's data must stay hidden from them. Open the folder of one project.`,
        pt: `Os comandos não podem rodar em ${this.#root}: a pasta pessoal e os dados do Cofre devem ficar ocultos para eles. Abra a pasta de um só projeto.`,
      })
    }
    const repository = this.#outer ? undefined : repositoryOf(this.#root)
    if (!repository || repository.top === this.#root || isInside(repository.top, home)) return
    const index = statOf(join(repository.gitDir, 'index'))
    if (!index || stampOf(index) === this.#untrackedIn || !isClaimed(repository)) return
    if (!(await this.#host.git(this.#root, ['ls-files'])).stdout.length) {
      this.#untrackedIn = stampOf(index)
      return
    }
    this.top = repository.top
    this.#outer ??= this.#own.at(this.top)
  }

  async inventory(): Promise<Inventory> {
    const [own, outer] = await Promise.all([this.#own.complete(), this.#outer?.complete()])
    if (!outer) return own
    if (this.#merged?.own !== own || this.#merged.outer !== outer) {
      this.#merged = { own, outer, both: mergeInventories(own, outer, { root: this.#root, top: this.top }) }
    }
    return this.#merged.both
  }

  close(): void {
    this.#outer?.close()
  }
}
