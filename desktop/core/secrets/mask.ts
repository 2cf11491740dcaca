import { marker } from './marker.ts'
import type { Finding } from './scrubber.ts'
import { copiesGained } from './spans.ts'

/** Puts something else in the place of each secret. */
function mask(text: string, findings: Finding[], cover: (finding: Finding) => string): string {
  let result = ''
  let at = 0
  for (const finding of findings) {
    result += text.slice(at, finding.start) + cover(finding)
    at = finding.end
  }
  return result + text.slice(at)
}

/** A secret of several lines leaves as many, so that line numbers stay true. */
const markerIn = (text: string, { start, end, name }: Finding) =>
  marker(name) + text.slice(start, end).replace(/[^\r\n]/g, '')

export const scrubbedText = (text: string, findings: Finding[]): string =>
  mask(text, findings, (finding) => markerIn(text, finding))

export const scrubbedLines = (text: string, findings: Finding[]): string[] =>
  scrubbedText(text, findings).split(/\r\n?|\n/)

/** A NUL for each byte. */
export const blank = (text: string): string => '\0'.repeat(Buffer.byteLength(text))

/** As `scrubbedText`, with all that stands for a secret blanked. */
export const blankMarkers = (text: string, findings: Finding[]): string =>
  mask(text, findings, (finding) => blank(markerIn(text, finding)))

/** Puts a NUL, which no text file has, in the place of each character of a secret but its line ends. */
const blankOut = (text: string, findings: Finding[]): string =>
  mask(text, findings, ({ start, end }) => text.slice(start, end).replace(/[^\r\n]/g, '\0'))

/** As `blankOut`, but for the secrets that `known` holds whole. */
export function blankUnknown(text: string, findings: Finding[], known: string): string {
  const isKnown = ({ start, end }: Finding) => known.includes(text.slice(start, end).replace(/\r\n?/g, '\n'))
  return blankOut(
    text,
    findings.filter((finding) => !isKnown(finding)),
  )
}

/** Whether a text has fewer copies of some secret after a change. */
export function losesSecret(before: string, after: string, findings: Finding[]): boolean {
  const secrets = new Set(findings.map(({ start, end }) => before.slice(start, end)))
  return [...secrets].some((secret) => copiesGained(secret, before, after) < 0)
}

/** Hides what a page's password fields hold, which the scrubber does not know. */
export const withoutPasswords = (text: string, passwords: string[]): string =>
  passwords.reduce(
    (rest, password) => (password.length > 3 || rest === password ? rest.replaceAll(password, '••••') : rest),
    text,
  )

/** Whether a shell would read each secret in a command as no more than one word. */
export const areSingleWords = (command: string, findings: Finding[]): boolean =>
  findings.every(({ start, end }) => /^[\w+/=.:@%-]*$/.test(command.slice(start, end)))
