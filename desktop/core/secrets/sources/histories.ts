import { join } from 'node:path'
import type { Localized } from '../../../../shared-schema/text.ts'
import { messageOf } from '../../base/errors.ts'
import type { Place } from '../../base/host.ts'
import { someOf } from '../../files/listing.ts'
import { History, type HistoryContext } from './history.ts'

/** The history of a project's repository, and of each submodule or other repository inside it. */
export class Histories {
  readonly #place: Place
  readonly #context: HistoryContext
  readonly #byFolder = new Map<string, History>()

  constructor(place: Place, context: HistoryContext) {
    this.#place = place
    this.#context = context
  }

  /** `nested` are folders of the project. Those that a package manager cloned are not the user's. */
  async refresh(nested: readonly string[]): Promise<void> {
    for (const folder of new Set(['', ...nested.filter((path) => !path.includes('node_modules/'))])) {
      const history =
        this.#byFolder.get(folder) ??
        new History(join(this.#place.root, folder), this.#place.dataDir, this.#context)
      this.#byFolder.set(folder, history)
      await history.refresh()
    }
  }

  /** `isCommon` tells the values that open source holds too, which are no cause for alarm. */
  warnings(isCommon: (value: string) => boolean): Localized[] {
    const histories = [...this.#byFolder]
    const exposed = histories.flatMap(([folder, { exposed }]) =>
      [...exposed].flatMap(([path, values]) => (values.every(isCommon) ? [] : join(folder, path))),
    )
    const paths = someOf(exposed)
    const failure = histories.find(([, history]) => history.failure)?.[1].failure
    const warnings: Localized[] = []
    if (exposed.length) {
      warnings.push({
        en: `Git history holds secrets, in ${paths}. Anyone with a copy of the repository can read them, and only the scrubber keeps them from the model. Replace them with new ones.`,
        pt: `O histórico do git contém segredos, em ${paths}. Quem tiver uma cópia do repositório pode lê-los, e só o filtro de segredos os esconde do modelo. Troque-os por novos.`,
      })
    }
    if (failure) {
      warnings.push({
        en: `Git history could not be searched for secrets: ${messageOf(failure.cause)}`,
        pt: `Não foi possível procurar segredos no histórico do git: ${messageOf(failure.cause)}`,
      })
    }
    return warnings
  }
}
