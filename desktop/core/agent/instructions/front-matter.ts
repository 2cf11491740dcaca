import * as z from 'zod'

const MAX_DESCRIPTION = 1024

const Fields = z.object({ description: z.string().catch('') }).catch({ description: '' })

/** A Markdown file's description and body. With no description in its front matter, its first line serves. */
export async function splitFrontMatter(text: string): Promise<{ description: string; body: string }> {
  const [whole = '', yaml] = /^---[ \t]*\r?\n([^]*?)\r?\n---[ \t]*(?:\r?\n|$)/.exec(text) ?? []
  const body = text.slice(whole.length).trim()
  const description =
    (yaml && (await describedIn(yaml))) || (body.split('\n', 1)[0] ?? '').replace(/^#+ /, '')
  return { description: description.replace(/\s+/g, ' ').trim().slice(0, MAX_DESCRIPTION), body }
}

async function describedIn(yaml: string): Promise<string> {
  const document = (await import('yaml')).parseDocument(yaml)
  // People write `description: Use when: …`, which is not YAML, and other agents accept it.
  if (document.errors.length) return /^description:(.*)$/m.exec(yaml)?.[1] ?? ''
  return Fields.parse({ description: document.get('description') }).description
}
