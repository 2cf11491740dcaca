import { MAX_INSPECTED_BYTES } from '../../files/content-scan.ts'
import { secretsInSettings } from '../content/settings.ts'
import { STAND_IN_TAG } from '../scrub/key-shapes.ts'
import type { Scrubber } from '../scrubber.ts'
import { copiesGained, replaceSpans, type Span, spansOf, withoutOverlaps } from '../spans.ts'
import { fakeToken } from './fake-token.ts'

/** Where a settings file has its secrets, going by its own text alone. */
function hiddenIn(path: string, text: string): Span[] {
  const settings = secretsInSettings(path, text)
  const sure = new Set(settings.filter(({ sure }) => sure).map(({ value }) => value))
  const repeats = [...sure].flatMap((value) => spansOf(value, text))
  return [...settings, ...repeats]
}

/** A settings file's secrets, and the fake of each. One value has one fake, so that two settings that agree still do. */
function fakesFor(path: string, text: string, scrubber: Scrubber) {
  const known = scrubber.find(text).map(({ start, end }) => ({ start, value: text.slice(start, end) }))
  const spans = withoutOverlaps(text, [...hiddenIn(path, text), ...known])
  const values = [...new Set(spans.map(({ value }) => value))]
  return { spans, fakes: new Map(values.map((value, at) => [value, fakeToken(`${path} ${at}`, value)])) }
}

/** A settings file as it is, but for a fake in the place of each secret. */
export function settingsStandIn(path: string, text: string, scrubber: Scrubber): string {
  const { spans, fakes } = fakesFor(path, text, scrubber)
  for (const fake of fakes.values()) scrubber.allowShape(fake)
  return replaceSpans(text, spans, ({ value }) => fakes.get(value)!)
}

/** Whether a change would put a fake that a command printed in the place of a settings file's secret. */
export function swapsInFake(path: string, before: string, after: string, scrubber: Scrubber): boolean {
  const gain = (part: string) => copiesGained(part, before, after)
  const { fakes } = fakesFor(path, before, scrubber)
  // The tag also tells a fake from before the file last changed.
  return [...fakes].some(([value, fake]) => gain(value) < 0 && (gain(fake) > 0 || gain(STAND_IN_TAG) > 0))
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
