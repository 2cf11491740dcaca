import type { Page } from 'playwright-core'
import * as z from 'zod'
import { withoutPasswords } from '../../secrets/mask.ts'
import type { Scrubber } from '../../secrets/scrubber.ts'
import { clip } from '../line-buffer.ts'

const PAGE_SIZE = 20_000
const MAX_TEXT = 2000

const AriaNode = z.looseObject({
  role: z.string(),
  name: z.string().optional(),
  text: z.string().optional(),
  ref: z.string().optional(),
  children: z.array(z.unknown()).optional(),
})

export interface Snapshot {
  lines: string[]
  /** By ref: the role and name that a prompt shows, such as `button "Pay"`. */
  elements: Map<string, string>
  focused?: string
}

function fieldsIn(given: unknown): { ref?: string; value: string }[] {
  if (typeof given === 'string') return []
  const { role, ref, text, children = [] } = AriaNode.parse(given)
  const value = text ?? children.find((child) => typeof child === 'string')
  return role === 'textbox' && value ? [{ ref, value }] : children.flatMap(fieldsIn)
}

/** The tree gives away what password fields hold, and the user may have signed in by hand. */
async function passwordsIn(page: Page, tree: unknown[]): Promise<string[]> {
  const found = tree.flatMap(fieldsIn).map(async ({ ref, value }) => {
    const type = ref
      ? await page
          .getByRef(ref)
          .getAttribute('type', { timeout: 2000 })
          .catch(() => 'password')
      : 'password'
    return type?.toLowerCase() === 'password' ? [value] : []
  })
  return (await Promise.all(found)).flat()
}

/** The page's accessibility tree. Each text is scrubbed as the page has it, before quoting or cutting. */
export async function takeSnapshot(page: Page, scrubber: Scrubber, signal: AbortSignal): Promise<Snapshot> {
  const snapshot: Snapshot = { lines: [], elements: new Map() }
  const tree = z
    .array(z.unknown())
    .parse(await page.ariaSnapshotJSON({ mode: 'ai', signal, timeout: 15_000 }))
  const passwords = await passwordsIn(page, tree)
  const clean = (text: string) => clip(withoutPasswords(scrubber.scrub(text), passwords), MAX_TEXT)

  /** Returns the first text in the node, which names an element that has no name of its own. */
  function visit(given: unknown, indent: string): string {
    const node = typeof given === 'string' ? { role: 'text', text: given } : AriaNode.parse(given)
    const { role, name, text, ref, children = [], ...properties }: z.infer<typeof AriaNode> = node
    const [label, content] = [clean(name ?? ''), clean(text ?? '')]
    const marks = Object.entries<unknown>({ ...properties, ref }).flatMap(([key, value]) => {
      if (value === undefined || value === false) return []
      return value === true ? ` [${key}]` : ` [${key}=${clean(String(value))}]`
    })
    const quoted = label && ` ${JSON.stringify(label)}`
    snapshot.lines.push(`${indent}- ${role}${quoted}${marks.join('')}${content && `: ${content}`}`)
    const inner = children.map((child) => visit(child, `${indent}  `)).find(Boolean)
    const title = label || clean(String(properties.placeholder ?? '')) || content || inner || ''
    if (ref) {
      const element = title ? `${role} ${JSON.stringify(clip(title, 120))}` : role
      snapshot.elements.set(ref, element)
      if (properties.active && role !== 'generic') snapshot.focused ??= element
    }
    return title
  }

  for (const node of tree) visit(node, '')
  return snapshot
}

/** As many lines as fit in an answer, from line `from` (the first is 1). */
export function snapshotText({ lines }: Snapshot, from = 1): string {
  if (lines.length === 0) return '(The page is empty.)'
  if (from > lines.length) return `(The snapshot has only ${lines.length} lines.)`
  let end = from - 1
  for (let size = 0; end < lines.length && size < PAGE_SIZE; end++) size += lines[end]?.length ?? 0
  const more =
    end < lines.length ? [`[${lines.length - end} more lines: browser_snapshot with from=${end + 1}]`] : []
  return [...lines.slice(from - 1, end), ...more].join('\n')
}
