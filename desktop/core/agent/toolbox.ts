import type { ToolSpec } from '../models/model.ts'
import { specOf } from '../tools/spec.ts'
import type { BoundTool } from '../tools/tool.ts'

const MAX_ON_DEMAND = 20

/** The tools that a model may call. */
export class Toolbox {
  /** The tools as a model is told of them. */
  specs: ToolSpec[] = []
  /** How much of a request the specs take up. */
  characters = 0
  #tools = new Map<string, BoundTool>()
  /** The specs from `add`. */
  #always: ToolSpec[] = []
  /** The specs from `describe`. */
  #onDemand: ToolSpec[] = []

  constructor(tools: BoundTool[] = []) {
    this.add(tools)
  }

  add(tools: BoundTool[]): void {
    this.addUndescribed(tools)
    this.#always = [...this.#always, ...tools.map(specOf)]
    this.#update()
  }

  /** These can be called, but the model is told of one only after `describe`. */
  addUndescribed(tools: BoundTool[]): void {
    for (const tool of tools) this.#tools.set(tool.name, tool)
  }

  /** Tells the model of these tools too. Past `MAX_ON_DEMAND`, those described longest ago are dropped. */
  describe(tools: BoundTool[]): void {
    const byName = new Map<string, ToolSpec>()
    for (const spec of [...this.#onDemand, ...tools.map(specOf)]) {
      byName.delete(spec.name)
      byName.set(spec.name, spec)
    }
    this.#onDemand = [...byName.values()].slice(-MAX_ON_DEMAND)
    this.#update()
  }

  /** A toolbox with the named tools, or all, that can be added to without changing this one. */
  copy(names?: string[]): Toolbox {
    const copy = new Toolbox()
    copy.#tools = new Map([...this.#tools].filter(([name]) => !names || names.includes(name)))
    copy.#always = this.#always.filter(({ name }) => copy.#tools.has(name))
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
    this.specs = [...this.#always, ...this.#onDemand]
    this.characters = JSON.stringify(this.specs).length
  }
}
