import type { ToolSpec } from '../models/model.ts'
import { specOf } from '../tools/spec.ts'
import type { BoundTool } from '../tools/tool.ts'

export { specOf }

const MAX_DESCRIBED_LATER = 20

/** The tools that a model may call. */
export class Toolbox {
  /** The tools as a model is told of them. */
  specs: ToolSpec[] = []
  /** How much of a request the specs take up. */
  characters = 0
  #tools = new Map<string, BoundTool>()
  #fixed: ToolSpec[] = []
  #later: ToolSpec[] = []

  constructor(tools: BoundTool[] = []) {
    this.add(tools)
  }

  add(tools: BoundTool[]): void {
    this.addUndescribed(tools)
    this.#fixed = [...this.#fixed, ...tools.map(specOf)]
    this.#update()
  }

  /** These can be called, but the model is told of one only after `describe`. */
  addUndescribed(tools: BoundTool[]): void {
    for (const tool of tools) this.#tools.set(tool.name, tool)
  }

  /** The latest few stay described. */
  describe(tools: BoundTool[]): void {
    const byName = new Map<string, ToolSpec>()
    for (const spec of [...this.#later, ...tools.map(specOf)]) {
      byName.delete(spec.name)
      byName.set(spec.name, spec)
    }
    this.#later = [...byName.values()].slice(-MAX_DESCRIBED_LATER)
    this.#update()
  }

  /** One to add to, with these tools or all of them. */
  copy(names?: string[]): Toolbox {
    const copy = new Toolbox()
    copy.#tools = new Map([...this.#tools].filter(([name]) => !names || names.includes(name)))
    copy.#fixed = this.#fixed.filter(({ name }) => copy.#tools.has(name))
    copy.#update()
    return copy
  }

  /** The error is for the model, so that it can mend its call. */
  get(name: string): BoundTool {
    const tool = this.#tools.get(name)
    if (tool) return tool
    throw new Error(
      `There is no tool called ${name}. There are: ${this.specs.map((spec) => spec.name).join(', ')}.`,
    )
  }

  #update(): void {
    this.specs = [...this.#fixed, ...this.#later]
    this.characters = JSON.stringify(this.specs).length
  }
}
