import * as z from 'zod'
import type { ToolSpec } from '../models/model.ts'
import type { BoundTool } from '../tools/tool.ts'

/** llama.cpp turns these bounds into a grammar, and then fails every request. The gate still checks them. */
function dropLargeBounds({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  delete jsonSchema.maxLength
  delete jsonSchema.maxItems
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
}

export function specOf({ name, description, schema }: Omit<BoundTool, 'call'>): ToolSpec {
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, { io: 'input', override: dropLargeBounds })
  return { name, description, parameters }
}

/** The tools that a model may call. */
export class Toolbox {
  /** The tools as a model is told of them. */
  readonly specs: ToolSpec[]
  /** How much of a request the specs take up. */
  readonly characters: number
  readonly #tools: BoundTool[]

  constructor(tools: BoundTool[]) {
    this.#tools = tools
    this.specs = tools.map(specOf)
    this.characters = JSON.stringify(this.specs).length
  }

  /** The error is for the model, so that it can mend its call. */
  get(name: string): BoundTool {
    const tool = this.#tools.find((candidate) => candidate.name === name)
    if (tool) return tool
    throw new Error(
      `There is no tool called ${name}. There are: ${this.specs.map((spec) => spec.name).join(', ')}.`,
    )
  }
}
