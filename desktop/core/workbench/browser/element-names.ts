import { clip } from '../clip.ts'

/** A node of the accessibility tree, with its texts already scrubbed. */
export interface PageNode {
  role: string
  ref: string | undefined
  /** Its name, or else the first text in it. */
  title: string
  /** What it says itself, apart from its children. What a field holds is left out, since typing changes it. */
  text: string
  parent: PageNode | undefined
  children: PageNode[]
}

const quoted = (text: string, length: number) => JSON.stringify(clip(text, length))
const plainName = ({ role, title }: PageNode) => (title ? `${role} ${quoted(title, 120)}` : role)

function textBesides(title: string, node: PageNode): string | undefined {
  if (node.text && node.text !== title) return node.text
  for (const child of node.children) {
    const text = textBesides(title, child)
    if (text) return text
  }
  return undefined
}

/** For each of several elements with one name, the first other text in the largest part of the page that holds only that one. */
function surroundings(sameNamed: PageNode[]): (string | undefined)[] {
  const held = new Map<PageNode, number>()
  for (const node of sameNamed) {
    for (let above = node.parent; above; above = above.parent) held.set(above, (held.get(above) ?? 0) + 1)
  }
  return sameNamed.map((node) => {
    let part = node
    while (part.parent && held.get(part.parent) === 1) part = part.parent
    return textBesides(node.title, part)
  })
}

/**
 * What a prompt calls each element, by ref. No two are called the same: `button "Delete" ("Milk")` is the one
 * beside that text, and `button "Delete" (2/3)` the second of three.
 */
export function nameElements(nodes: PageNode[]): Map<string, string> {
  const names = new Map<string, string>()
  for (const [name, sameNamed] of Map.groupBy(
    nodes.filter(({ ref }) => ref),
    plainName,
  )) {
    const texts = sameNamed.length > 1 ? surroundings(sameNamed).map((text) => text && quoted(text, 60)) : []
    const alike = Map.groupBy(texts, (text) => text)
    for (const [at, { ref = '' }] of sameNamed.entries()) {
      const text = texts[at]
      const isClear = sameNamed.length === 1 || (text && alike.get(text)?.length === 1)
      const marks = [text, !isClear && `${at + 1}/${sameNamed.length}`].filter(Boolean)
      names.set(ref, marks.length ? `${name} (${marks.join(', ')})` : name)
    }
  }
  return names
}
