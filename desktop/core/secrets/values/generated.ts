import { STAND_IN_TAG } from '../scrub/key-shapes.ts'
import { isNoIdentifier, looksRandom, shareOfWords } from './randomness.ts'
import { isPlainText } from './words.ts'

const isSample = (value: string): boolean => value.includes(STAND_IN_TAG) || /EXAMPLE|x{6}|X{6}/.test(value)

/** Whether a value in an ordinary file came from a generator: no sentence, class name, sample or stand-in did. */
export function isGenerated(value: string): boolean {
  if (!/^[ -~]+$/.test(value) || isSample(value)) return false
  const couldBeWord = value.length < 16 && !/^\S*[a-z][A-Z]\S*$/.test(value)
  const isDense = /^(?:\S*\d\S*|[a-z]{16,})$/.test(value) || (!couldBeWord && isNoIdentifier(value))
  return isDense && looksRandom(value) && !isPlainText(value, true)
}

/** What password generators draw from. Paths, versions and patterns have other signs. */
const MIXED_CASE = /^(?=.*[a-z])(?=.*[A-Z])[\w!@#$%^&*+/-]+$/
/** A part of a label or an identifier, in any language: `Passwort`, `confirmPwd2`, `SMTP`, `2B`. */
const NAME_PART = /^(?:[a-z]*(?:[A-Z][a-z]{2,})*\d*!?|[A-Z\d]+|\w{0,3})$/
const TYPED_BY_HAND = /1234|abcd|qwer|asdf|w0rd/i
/** In a shell or a batch file, or a YAML anchor. */
const VARIABLE = /^[$%&*][A-Za-z_]\w*%?$/
const HEX = /^(?=.*[a-f])(?=.*\d)[0-9a-f]+$/

/**
 * A lower bar, for the value of a password. A short one has too few neighbouring letters for `isGenerated` to
 * judge, above all with signs between them. So it counts as generated unless it reads as a name or as words.
 */
export function isGeneratedPassword(value: string): boolean {
  if (isGenerated(value)) return true
  if (value.length < 10 || new Set(value).size < 6) return false
  if (isSample(value) || TYPED_BY_HAND.test(value) || VARIABLE.test(value)) return false
  if (HEX.test(value)) return true
  const isName = value.split(/[_/-]/).every((part) => NAME_PART.test(part))
  return MIXED_CASE.test(value) && !isName && shareOfWords(value) < 0.5
}
