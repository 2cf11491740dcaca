import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'

/** A quoted message, a label in bold, or a line of output. */
const STEP = /^> (.+)$|\*\*([^*]+)\*\*|^```text\n(.+)$/gm

/** Holds a test to a page of the manual: it must take each of the page's steps, in the page's order. */
export function walkThrough(name) {
  const page = readFileSync(join(import.meta.dirname, '../../docs', name), 'utf8')
  const left = Array.from(page.matchAll(STEP), ([, message, label, output]) => message ?? label ?? output)
  return {
    left,
    step(text) {
      expect(left.shift(), `the next step in docs/${name}`).toBe(text)
      return text
    },
  }
}
