// Some hosted servers take their key as a part of the address: https://host/s/KEY/mcp.
import type { Scrubber } from '../secrets/scrubber.ts'
import { holdsSecret } from '../secrets/values/holds-secret.ts'
import { isNoIdentifier } from '../secrets/values/randomness.ts'

/** Stands for the key in the address that is stored and shown. */
export const KEY_PLACEHOLDER = '[key]'
const MIN_RANDOM_LENGTH = 16

/** Takes the key out of an address. An id cannot be told from a key, so any random segment counts as one. */
export function splitPathKey(scrubber: Scrubber, address: string): { url: string; key?: string } {
  const { origin, pathname, search } = new URL(address)
  const isKey = (segment: string) =>
    (segment.length >= MIN_RANDOM_LENGTH && isNoIdentifier(segment)) || holdsSecret(scrubber, '', segment)
  const segments = pathname.split('/')
  const first = segments.findIndex(isKey)
  if (first < 0) return { url: address }
  const key = segments.splice(first, segments.findLastIndex(isKey) + 1 - first, KEY_PLACEHOLDER).join('/')
  return { url: origin + segments.join('/') + search, key }
}
