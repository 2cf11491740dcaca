import { STAND_IN_TAG } from '../scrub/key-shapes.ts'
import { isNoIdentifier, looksRandom } from './randomness.ts'
import { isPlainText } from './words.ts'

/** Whether a value in an ordinary file came from a generator: no sentence, class name, sample or stand-in did. */
export function isGenerated(value: string): boolean {
  if (!/^[ -~]+$/.test(value) || value.includes(STAND_IN_TAG) || /EXAMPLE|x{6}|X{6}/.test(value)) return false
  const couldBeWord = value.length < 16 && !/^\S*[a-z][A-Z]\S*$/.test(value)
  const isDense = /^(?:\S*\d\S*|[a-z]{16,})$/.test(value) || (!couldBeWord && isNoIdentifier(value))
  return isDense && looksRandom(value) && !isPlainText(value, true)
}
