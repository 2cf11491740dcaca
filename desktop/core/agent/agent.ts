import type { McpServers } from '../mcp/servers.ts'
import { exploreTool } from './explore.ts'
import { runLoop } from './loop.ts'
import type { Run } from './run.ts'

/** The main agent: the loop, with subagents and the project's MCP tools added to its own. */
export function runAgent(given: Run, mcp: McpServers): Promise<void> {
  const tools = given.tools.copy()
  tools.add([exploreTool(given, runLoop)])
  const addMcpTools = async () => {
    if (mcp.all.length) await (await import('./mcp-tools.ts')).addMcpTools(run, mcp)
  }
  let added: Promise<void> | undefined
  const run: Run = { ...given, tools, beforeStep: () => (added ??= addMcpTools()) }
  return runLoop(run)
}
