import { expect, test } from 'vitest'
import { portableSpec } from '../../desktop/core/models/tool-schema.ts'

const text = { type: 'string' }
const number = { type: 'number' }
const object = (properties, ...required) => ({
  type: 'object',
  properties,
  ...(required.length && { required }),
})
const spec = (parameters) => portableSpec({ name: 'tool', description: 'Does it.', parameters })

test.for([
  [
    'a choice at the top',
    {
      type: 'object',
      oneOf: [
        object({ kind: { const: 'url' }, url: text }, 'kind', 'url'),
        object({ kind: { const: 'file' }, id: number }, 'kind', 'id'),
      ],
    },
    object({ kind: { anyOf: [{ enum: ['url'] }, { enum: ['file'] }] }, url: text, id: number }, 'kind'),
  ],
  [
    'conditions at the top',
    {
      ...object({ a: text }),
      allOf: [object({ b: text }, 'b'), { if: { required: ['a'] }, else: { required: ['c'] } }],
      not: { required: ['c'] },
    },
    object({ a: text, b: text }, 'b'),
  ],
  [
    'references: at the top, to a sibling, to itself, to nothing and to another file',
    {
      $ref: '#/$defs/Tree%20node',
      $defs: {
        'Tree node': object({
          name: text,
          alias: { $ref: '#/$defs/Tree node/properties/name', description: 'Shorter' },
          parent: { $ref: '#/$defs/Tree node' },
          lost: { $ref: '#/definitions/gone' },
          far: { $ref: 'other.json' },
        }),
      },
    },
    object({ name: text, alias: { ...text, description: 'Shorter' }, parent: {}, lost: {}, far: {} }),
  ],
  [
    'arrays with no items, and tuples',
    object({
      tags: { type: ['array', 'null'] },
      old: { type: 'array', items: [number, number] },
      new: { type: 'array', prefixItems: [text, number], items: false },
    }),
    object({
      tags: { type: ['array', 'null'], items: {} },
      old: { type: 'array', items: number },
      new: { type: 'array', items: { anyOf: [text, number] } },
    }),
  ],
  [
    'keywords that are refused or misspelled, and fields named like keywords',
    object(
      {
        const: { ...number, exclusiveMinimum: 0, description: 'Price' },
        pattern: { type: ['string', 'string[]'], required: true },
      },
      'const',
      'absent',
    ),
    object({ const: { ...number, description: 'Price (exclusiveMinimum: 0)' }, pattern: text }, 'const'),
  ],
])('%s', ([, given, expected]) => {
  expect(spec(given).parameters).toEqual(expected)
})

test('an argument whose name Anthropic refuses is told in the description', () => {
  expect(spec(object({ $filter: text, top: number }, '$filter'))).toEqual({
    name: 'tool',
    description: 'Does it.\nMore arguments: {"$filter":{"type":"string"}}',
    parameters: object({ top: number }),
  })
})

test('references that multiply are cut off, and the arguments stay', () => {
  const level = (at) =>
    object(Object.fromEntries([...'abcdef'].map((key) => [key, { $ref: `#/$defs/${at}` }])))
  const { parameters } = spec({ ...level(0), $defs: Array.from({ length: 30 }, (_, at) => level(at + 1)) })
  expect(Object.keys(parameters.properties)).toEqual([...'abcdef'])
  expect(JSON.stringify(parameters).length).toBeLessThan(12_000)
})
