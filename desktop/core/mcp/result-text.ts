import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client'

function blockText(block: ContentBlock): string {
  if (block.type === 'text') return block.text
  if (block.type === 'resource_link') return `${block.name}: ${block.uri}`
  if (block.type === 'resource' && 'text' in block.resource)
    return `${block.resource.uri}:\n${block.resource.text}`
  return `[The result holds ${block.type === 'resource' ? 'a binary file' : block.type}, which is left out: only text can be scrubbed.]`
}

/** A result as text, not yet scrubbed. */
export function resultText({ content, structuredContent }: CallToolResult): string {
  const text = content.map(blockText).join('\n')
  return text || (structuredContent ? JSON.stringify(structuredContent) : '(no output)')
}
