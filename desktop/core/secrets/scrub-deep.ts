import type { Scrubber } from './scrubber.ts'

/** A copy of JSON data with every name and text in it scrubbed. */
export function scrubDeep<Data>(scrubber: Scrubber, data: Data): Data {
  return JSON.parse(JSON.stringify(data), (_, value: unknown) => {
    if (typeof value === 'string') return scrubber.scrub(value)
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [scrubber.scrub(name), item]))
  })
}
