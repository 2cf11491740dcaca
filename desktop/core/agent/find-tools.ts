import * as z from 'zod'
import type { BoundTool } from '../tools/tool.ts'

const MAX_FOUND = 8
const MAX_LISTED_CHARS = 4000
const SUMMARY_CHARS = 200

const Query = z.object({
  query: z.string().min(1).max(500).describe('Words for what you need, or exact tool names'),
})

function search(tools: BoundTool[], query: string): BoundTool[] {
  const words = query.toLowerCase().match(/[\p{L}\p{N}_-]{2,}/gu) ?? []
  const score = ({ name, description }: BoundTool) =>
    words.reduce((sum, word) => {
      const lower = name.toLowerCase()
      if (lower === word || lower.endsWith(`__${word}`)) return sum + 100
      return sum + (lower.includes(word) ? 3 : description.toLowerCase().includes(word) ? 1 : 0)
    }, 0)
  return tools
    .map((tool) => ({ tool, score: score(tool) }))
    .filter((found) => found.score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_FOUND)
    .map(({ tool }) => tool)
}

/** Stands in for MCP tools that are too many to describe in every request. `offer` adds those found. */
export function findToolsTool(tools: BoundTool[], offer: (found: BoundTool[]) => void): BoundTool {
  const byServer = Map.groupBy(tools, ({ name }) => name.split('__')[1])
  const listing = [...byServer].map(([server, own]) => {
    const names = own.map(({ name }) => name.split('__').slice(2).join('__')).join(', ')
    const share = MAX_LISTED_CHARS / byServer.size
    return `${server} (${own.length} tools): ${names.length > share ? `${names.slice(0, share)}…` : names}`
  })
  return {
    name: 'find_mcp_tools',
    description: `Searches the tools of the user's MCP servers, and makes those found available to call.\n${listing.join('\n')}`,
    schema: Query,
    call: (args) => ({
      effects: () => [],
      async run() {
        const found = search(tools, Query.parse(args).query)
        offer(found.toReversed())
        const lines = found.map(({ name, description }) => `${name}: ${description.slice(0, SUMMARY_CHARS)}`)
        return { text: lines.join('\n') || 'No tool matches. Try other words.' }
      },
    }),
  }
}
