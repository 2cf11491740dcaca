import { reveal } from './invisible.ts'
import { type Span, splitWords } from './spans.ts'
import './code.css'

/** Text with a visible label in place of each character that would not be seen. */
export const revealed = (text: string, as?: 'text' | 'name') =>
  reveal(text, as).map((piece) =>
    typeof piece === 'string'
      ? piece
      : Object.assign(document.createElement('span'), { className: 'unseen', textContent: piece.code }),
  )

/** A path or an address, in the order of its characters and with none of them hidden. */
export function ExactText(props: { text: string; class?: string }) {
  return <code class={['exact', props.class]}>{revealed(props.text, 'name')}</code>
}

/** Plain nodes, with nothing reactive in them: a screen of code has thousands. */
export function renderSpans(spans: Span[]): HTMLElement {
  const line = document.createElement('span')
  for (const { text, token, changed } of spans) {
    const parent = token || changed ? line.appendChild(document.createElement('span')) : line
    if (token) parent.setAttribute('data-syntax', token)
    if (changed) parent.setAttribute('data-changed', '')
    for (const piece of revealed(text)) parent.append(piece)
  }
  return line
}

/** A longer word may not fit on a line of a narrow panel, and so must be able to break. */
const MAX_UNBROKEN = 30

/** A browser wraps after any hyphen, which makes `--save-dev` read as two words. Here such a word stays whole. */
export function renderCommand(spans: Span[]): HTMLElement {
  const line = document.createElement('span')
  for (const word of splitWords(spans)) {
    const text = word.map((span) => span.text).join('')
    const element = line.appendChild(renderSpans(word))
    if (text.includes('-') && text.length <= MAX_UNBROKEN) element.className = 'unbroken'
  }
  return line
}
