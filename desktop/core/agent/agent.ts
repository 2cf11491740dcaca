import type { McpServers } from '../mcp/servers.ts'
import { exploreTool } from './explore.ts'
import { runLoop } from './loop.ts'
import type { Run } from './run.ts'

/** The main agent: the loop, with subagents and the project's MCP tools added to its own. */
export function runAgent(given: Run, mcp: McpServers): Promise<void> {
  const tools = given.tools.copy()
  tools.add([exploreTool(given, runLoop)])
  let follow: (() => Promise<void>) | undefined
  async function beforeStep(): Promise<void> {
    if (!follow && mcp.all.length) follow = (await import('./mcp-tools.ts')).followMcpTools(run, mcp)
    await follow?.()
  }
  const run: Run = { ...given, tools, beforeStep }
  return runLoop(run)
}
