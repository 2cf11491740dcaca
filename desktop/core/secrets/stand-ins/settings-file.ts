import { MAX_INSPECTED_BYTES } from '../../files/content-scan.ts'
import { secretsInSettings } from '../content/settings.ts'
import type { Scrubber } from '../scrubber.ts'
import { replaceSpans, type Span, spansOf, withoutOverlaps } from '../spans.ts'
import { fakeToken } from './fake-token.ts'

/** Where a settings file has its secrets, going by its own text alone. */
function hiddenIn(path: string, text: string): Span[] {
  const settings = secretsInSettings(path, text)
  const sure = new Set(settings.filter(({ sure }) => sure).map(({ value }) => value))
  const repeats = [...sure].flatMap((value) => spansOf(value, text))
  return [...settings, ...repeats]
}

/** A settings file as it is, but for a fake in the place of each secret. */
export function settingsStandIn(path: string, text: string, scrubber: Scrubber): string {
  const known = scrubber.find(text).map(({ start, end }) => ({ start, value: text.slice(start, end) }))
  // One value has one fake, so that two settings that agree still do.
  const fakes = new Map<string, string>()
  return replaceSpans(text, withoutOverlaps(text, [...hiddenIn(path, text), ...known]), ({ value }) => {
    const fake = fakes.get(value) ?? fakeToken(`${path} ${fakes.size}`, value)
    fakes.set(value, fake)
    scrubber.allowShape(fake)
    return fake
  })
}

/** Whether a change would keep a secret in a settings file where it is no longer recognised. */
export function uncovers(path: string, before: string, after: string, scrubber: Scrubber): boolean {
  const hidden = Buffer.byteLength(after) > MAX_INSPECTED_BYTES ? [] : hiddenIn(path, after)
  const shown = replaceSpans(after, withoutOverlaps(after, hidden), () => '')
  return secretsInSettings(path, before).some(({ value, sure }) => {
    // A password of words may also be the database's name, which the scrubber covers while it knows it.
    const isKnown = !sure && hidden.some((span) => span.value === value)
    return shown.includes(value) && !isKnown && scrubber.find(value).length > 0
  })
}
