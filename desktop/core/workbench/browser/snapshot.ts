import type { Page } from 'playwright-core'
import * as z from 'zod'
import { withoutPasswords } from '../../secrets/mask.ts'
import type { Scrubber } from '../../secrets/scrubber.ts'
import { clip } from '../clip.ts'
import { nameElements, type PageNode } from './element-names.ts'

const PAGE_SIZE = 20_000
const MAX_TEXT = 2000
const MASK = '••••'

const AriaNode = z.looseObject({
  role: z.string(),
  name: z.string().optional(),
  text: z.string().optional(),
  ref: z.string().optional(),
  children: z.array(z.unknown()).optional(),
})

export interface Snapshot {
  url: string
  lines: string[]
  /** By ref: the role and name that a prompt shows, such as `button "Pay"`. */
  elements: Map<string, string>
  focused: string | undefined
  /** A field holds a password that the agent did not type. */
  hasUserPassword: boolean
}

interface Field {
  ref?: string
  value: string
}

function fieldsIn(given: unknown): Field[] {
  if (typeof given === 'string') return []
  const { role, ref, text, children = [] } = AriaNode.parse(given)
  const value = text ?? children.find((child) => typeof child === 'string')
  return role === 'textbox' && value ? [{ ref, value }] : children.flatMap(fieldsIn)
}

/** The tree gives away what password fields hold, and the user may have signed in by hand. */
async function passwordsIn(page: Page, tree: unknown[]): Promise<Field[]> {
  const found = tree.flatMap(fieldsIn).map(async ({ ref, value }) => {
    const type = ref
      ? await page
          .getByRef(ref)
          .getAttribute('type', { timeout: 2000 })
          .catch(() => 'password')
      : 'password'
    return type?.toLowerCase() === 'password' ? [{ ref, value }] : []
  })
  return (await Promise.all(found)).flat()
}

/**
 * The page's accessibility tree. Each text is scrubbed as the page has it, before quoting or cutting. A password is
 * masked wherever it shows, unless the agent has `typed` it: it knows that one, which may well be a word of the page.
 */
export async function takeSnapshot(
  page: Page,
  scrubber: Scrubber,
  typed: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<Snapshot> {
  const url = page.url()
  const tree = z
    .array(z.unknown())
    .parse(await page.ariaSnapshotJSON({ mode: 'ai', signal, timeout: 15_000 }))
  const fields = await passwordsIn(page, tree)
  const passwords = fields.map(({ value }) => value).filter((value) => !typed.has(value))
  const clean = (text: string) => clip(withoutPasswords(scrubber.scrub(text), passwords), MAX_TEXT)

  const lines: string[] = []
  const nodes: PageNode[] = []
  let focusedRef: string | undefined

  function visit(given: unknown, indent: string, parent?: PageNode): PageNode {
    const aria = typeof given === 'string' ? { role: 'text', text: given } : AriaNode.parse(given)
    const { role, name, text, ref, children = [], ...properties }: z.infer<typeof AriaNode> = aria
    const isPassword = !!text && fields.some((field) => field.ref && field.ref === (ref ?? parent?.ref))
    const [label, content] = [clean(name ?? ''), isPassword ? MASK : clean(text ?? '')]
    const marks = Object.entries<unknown>({ ...properties, ref }).flatMap(([key, value]) => {
      if (value === undefined || value === false) return []
      return value === true ? ` [${key}]` : ` [${key}=${clean(String(value))}]`
    })
    const quoted = label && ` ${JSON.stringify(label)}`
    lines.push(`${indent}- ${role}${quoted}${marks.join('')}${content && `: ${content}`}`)
    const isValue = role === 'textbox' || parent?.role === 'textbox'
    const node: PageNode = {
      role,
      ref,
      title: '',
      text: label || (isValue ? '' : content),
      parent,
      children: [],
    }
    nodes.push(node)
    node.children = children.map((child) => visit(child, `${indent}  `, node))
    const inner = node.children.find(({ title }) => title)?.title
    node.title = label || clean(String(properties.placeholder ?? '')) || content || inner || ''
    if (ref && properties.active && role !== 'generic') focusedRef ??= ref
    return node
  }

  for (const node of tree) visit(node, '')
  const elements = nameElements(nodes)
  return {
    url,
    lines,
    elements,
    focused: focusedRef && elements.get(focusedRef),
    hasUserPassword: passwords.length > 0,
  }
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
