import TurndownService from 'turndown'
import { fenced } from '../../base/fenced.ts'

/** A page's readable part, with its links made absolute. */
export function toMarkdown(html: string, base: URL): string {
  const service = new TurndownService({
    headingStyle: 'atx',
    codeBlockStyle: 'fenced',
    bulletListMarker: '-',
  })
  // A backslash in the middle of a value would hide it from the scrubber.
  service.escape = (text) => text
  const link = (text: string, address: string | null) => {
    const url = URL.parse(address ?? '', base.href)
    return address && url?.protocol.startsWith('http') && text.trim() ? `[${text.trim()}](${url.href})` : text
  }
  service.remove((node) => /^(script|style|noscript|template|svg|iframe|nav)$/i.test(node.nodeName))
  service.addRule('link', { filter: 'a', replacement: (text, node) => link(text, node.getAttribute('href')) })
  service.addRule('image', { filter: 'img', replacement: (_, node) => node.getAttribute('alt') ?? '' })
  service.addRule('cell', {
    filter: ['td', 'th'],
    replacement: (text) => ` ${text.replace(/\s+/g, ' ').trim()} |`,
  })
  service.addRule('row', { filter: 'tr', replacement: (cells) => `\n|${cells}\n` })
  // Turndown fences a <pre> only if it starts with <code>, and GitHub's and Sphinx's do not.
  service.addRule('bare pre', {
    filter: (node) => node.nodeName === 'PRE' && node.firstChild?.nodeName !== 'CODE',
    replacement(_, node) {
      const lineBreaks = Array.from<{ replaceWith(text: string): void }>(node.querySelectorAll('br'))
      for (const lineBreak of lineBreaks) lineBreak.replaceWith('\n')
      return `\n\n${fenced(node.textContent ?? '')}\n\n`
    },
  })
  return service.turndown(html)
}
