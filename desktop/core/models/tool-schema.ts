// A tool's JSON Schema in the subset that every provider takes. One schema that a provider dislikes fails the
// whole request, and an MCP server may list any. The tool itself still checks its arguments.
import { unescape } from 'node:querystring'
import type { ToolSpec } from './model.ts'

type Json = Record<string, unknown>

interface Schema extends Json {
  description?: string
  properties?: Record<string, Schema>
  required?: string[]
  anyOf?: Schema[]
}

const TYPES = new Set<unknown>(['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'])
const BOUNDS = ['minimum', 'maximum', 'minLength', 'minItems']
/** Some provider refuses each of these, so the model reads them in the description. */
const MOVED_TO_DESCRIPTION = [
  'format',
  'pattern',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'maxLength',
  'maxItems',
]
/** Anthropic takes no other name for an argument. */
const ARGUMENT_NAME = /^[\w.-]{1,64}$/
/** References can make a small schema huge. One that grows past this is cut off at a lesser depth. */
const MAX_NODES = 500
const DEPTHS = [16, 8, 4, 2]

const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
const listOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat())

function eitherOf(schemas: Schema[]): Schema {
  const distinct = [...new Map(schemas.map((schema) => [JSON.stringify(schema), schema])).values()]
  return distinct.length > 1 ? { anyOf: distinct } : (distinct[0] ?? {})
}

/** The properties of several schemas, with `join` applied to those that share a name. */
function propertiesOf(schemas: Schema[], join: (schemas: Schema[]) => Schema) {
  const entries = schemas.flatMap(({ properties = {} }) => Object.entries(properties))
  const byName = [...Map.groupBy(entries, ([name]) => name)]
  return Object.fromEntries(byName.map(([name, same]) => [name, join(same.map(([, schema]) => schema))]))
}

function allOf(schemas: Schema[]): Schema {
  if (schemas.length === 1) return schemas[0]!
  const merged: Schema = Object.assign({}, ...schemas)
  if (merged.properties) merged.properties = propertiesOf(schemas, allOf)
  if (merged.required) merged.required = [...new Set(schemas.flatMap(({ required = [] }) => required))]
  return merged
}

function resolve(root: object, ref: unknown): unknown {
  if (typeof ref !== 'string' || !/^#(\/|$)/.test(ref)) return undefined
  return unescape(ref)
    .split('/')
    .slice(1)
    .reduce<unknown>((at, key) => (at as Json)?.[key.replaceAll('~1', '/').replaceAll('~0', '~')], root)
}

/** The keywords that hold no other schema. */
function plainKeywords(node: Json): Schema {
  const schema: Schema = {}
  const types = [...new Set(listOf(node.type))].filter((type) => TYPES.has(type))
  if (types.length) schema.type = types.length > 1 ? types : types[0]
  const moved = MOVED_TO_DESCRIPTION.filter((key) => key in node).map(
    (key) => `(${key}: ${JSON.stringify(node[key])})`,
  )
  const description = [typeof node.description === 'string' ? node.description : '', ...moved]
    .join(' ')
    .trim()
  if (description) schema.description = description
  const values = 'const' in node ? [node.const] : listOf(node.enum)
  if (values.length) schema.enum = values
  if ('default' in node) schema.default = node.default
  for (const key of BOUNDS) if (typeof node[key] === 'number') schema[key] = node[key]
  if (Array.isArray(node.required)) schema.required = [...new Set(node.required.map(String))]
  return schema
}

/** Writes references out in place; one that leads back into itself allows any value. */
function simplify(root: object, maxDepth: number): Schema | undefined {
  let nodes = 0
  function visit(node: unknown, above: unknown[]): Schema {
    if (++nodes > MAX_NODES || !isObject(node) || above.includes(node) || above.length >= maxDepth) return {}
    const inner = (child: unknown) => visit(child, [...above, node])
    const schema = plainKeywords(node)
    if (isObject(node.properties)) {
      const entries = Object.entries(node.properties)
      schema.properties = Object.fromEntries(entries.map(([name, child]) => [name, inner(child)]))
    }
    if (isObject(node.additionalProperties)) schema.additionalProperties = inner(node.additionalProperties)
    // OpenAI wants `items` on every array, and Anthropic refuses the list that an older draft's tuple has there.
    if (listOf(schema.type).includes('array'))
      schema.items = eitherOf(
        [...listOf(node.prefixItems), ...listOf(node.items)].filter(isObject).map(inner),
      )
    const choices = [...listOf(node.anyOf), ...listOf(node.oneOf)]
    if (choices.length) schema.anyOf = choices.map(inner)
    const bases = [...listOf(resolve(root, node.$ref)), ...listOf(node.allOf)]
    return allOf([...bases.map(inner), schema])
  }
  const schema = visit(root, [])
  return nodes > MAX_NODES ? undefined : schema
}

function simplifyToFit(root: object): Schema {
  for (const depth of DEPTHS) {
    const schema = simplify(root, depth)
    if (schema) return schema
  }
  return {}
}

/** OpenAI and Anthropic take no choice at the top, so there it becomes one object with every choice's fields. */
function asOneObject({ anyOf, ...own }: Schema): Schema {
  if (!anyOf) return own
  const choices = anyOf.map(asOneObject)
  const required = choices[0]!.required?.filter((name) => choices.every((c) => c.required?.includes(name)))
  return allOf([{ properties: propertiesOf(choices, eitherOf), required }, own])
}

export function portableSpec({ name, description, parameters }: ToolSpec): ToolSpec {
  const { properties = {}, required = [], additionalProperties } = asOneObject(simplifyToFit(parameters))
  const { named = [], odd } = Object.groupBy(Object.entries(properties), ([key]) =>
    ARGUMENT_NAME.test(key) ? 'named' : 'odd',
  )
  const needed = required.filter((key) => named.some(([name]) => name === key))
  return {
    name,
    description: odd
      ? `${description}\nMore arguments: ${JSON.stringify(Object.fromEntries(odd))}`
      : description,
    parameters: {
      type: 'object',
      properties: Object.fromEntries(named),
      ...(needed.length > 0 && { required: needed }),
      ...(isObject(additionalProperties) && { additionalProperties }),
    },
  }
}
