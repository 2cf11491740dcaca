import * as z from 'zod'
import type { ToolSpec } from '../models/model.ts'
import { portableSpec } from '../models/tool-schema.ts'
import type { BoundTool } from './tool.ts'

/**
 * The upper bounds in Cofre's own schemas only guard against absurd input. `portableSpec` would spell each
 * one out in a description, at a cost in every request. The arguments are still checked against them.
 */
function dropUpperBounds({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  delete jsonSchema.maxLength
  delete jsonSchema.maxItems
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
}

/** A tool as a model is told of it. */
export function specOf({ name, description, schema, parameters, spec }: Omit<BoundTool, 'call'>): ToolSpec {
  if (spec) return spec
  parameters ??= z.toJSONSchema(schema, { io: 'input', override: dropUpperBounds })
  return portableSpec({ name, description, parameters })
}
