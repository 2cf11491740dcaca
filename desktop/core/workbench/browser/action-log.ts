import type { Localized } from '../../../../shared-schema/text.ts'
import type { SeenAction } from '../../../../shared-schema/tool-view.ts'
import { clip } from '../clip.ts'

/** What was really done in the browser during one test. The model cites an action by its number, from 1. */
export class ActionLog {
  readonly actions: SeenAction[] = []
  /** Whether any page loaded. */
  opened = false
  readonly #scrub: (text: string) => string
  #told = 0

  constructor(scrub: (text: string) => string) {
    this.#scrub = scrub
  }

  async record(summary: Localized, action: () => Promise<unknown>): Promise<void> {
    const [en, pt] = [summary.en, summary.pt].map((text) => clip(this.#scrub(text), 300)) as [string, string]
    const entry = { summary: { en, pt }, done: false }
    this.actions.push(entry)
    await action()
    entry.done = true
  }

  /** Tells the model the numbers of the actions since it was last told. */
  takeNotices(): string[] {
    const numbers = this.actions
      .map(({ done }, at) => `${at + 1}${done ? '' : ' (failed)'}`)
      .slice(this.#told)
    this.#told = this.actions.length
    return numbers.length ? [`Action numbers, for the report: ${numbers.join(', ')}`] : []
  }
}
