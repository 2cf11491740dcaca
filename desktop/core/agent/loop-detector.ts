import { hash } from 'node:crypto'
import type { ToolCall } from '../models/model.ts'

/** A cycle of steps that gives the same results this often is a loop. */
const SAME_RESULTS = 5
/** So is one step made this often in a row, whatever its results. */
const ANY_RESULTS = 10
const LONGEST_CYCLE = 3

const endsInCycle = (steps: string[], length: number, times: number) =>
  steps.length >= length * times &&
  steps.slice(-length * times).every((step, at, last) => step === last[at % length])

/** Notices a model that keeps repeating the same calls. */
export class LoopDetector {
  #calls: string[] = []
  #steps: string[] = []

  /** Adds a step, and says whether it is time to halt. */
  isStuckAfter(calls: ToolCall[], results: string[]): boolean {
    const made = hash('sha256', JSON.stringify(calls.map(({ tool, args }) => [tool, args])))
    this.#calls = [...this.#calls, made].slice(-ANY_RESULTS)
    this.#steps = [...this.#steps, made + hash('sha256', results.join('\0'))].slice(
      -LONGEST_CYCLE * SAME_RESULTS,
    )
    for (let length = 1; length <= LONGEST_CYCLE; length++) {
      if (endsInCycle(this.#steps, length, SAME_RESULTS)) return true
    }
    return endsInCycle(this.#calls, 1, ANY_RESULTS)
  }
}
