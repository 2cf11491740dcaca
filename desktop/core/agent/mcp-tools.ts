import type { Tool as McpTool } from '@modelcontextprotocol/client'
import * as z from 'zod'
import { HeadAndTail } from '../base/head-and-tail.ts'
import type { Connection } from '../mcp/connection.ts'
import { callSummary, toolName } from '../mcp/names.ts'
import type { McpServers } from '../mcp/servers.ts'
import { unlessAborted } from '../mcp/unless-aborted.ts'
import type { Effect } from '../permissions/effects.ts'
import { Refused } from '../permissions/gate.ts'
import { scrubDeep } from '../secrets/scrub-deep.ts'
import { notesIn } from '../tools/editing/notes.ts'
import { specOf } from '../tools/spec.ts'
import type { BoundTool } from '../tools/tool.ts'
import { findToolsTool } from './find-tools.ts'
import type { Run } from './run.ts'

const MAX_DESCRIPTION = 1500
const MAX_SCHEMA = 12_000
const MAX_ARGUMENTS = 100_000
/** Past either of these, tools are described only once the model has looked for them. */
const MAX_LISTED = 40
const MAX_LISTED_CHARS = 30_000

const Arguments = z.looseObject({})

/** Any tool may write what it is given, here or on a server, and no diff would show where that lands. */
function refuseNotes(args: unknown): void {
  JSON.stringify(args, (_, value: unknown) => {
    const [note] = typeof value === 'string' ? notesIn(value) : []
    if (!note) return value
    throw new Refused({
      en: `The arguments hold ${note}, which is Cofre's own marker for something left out, and the tool could write it over the real content. Send only text that you have seen.`,
      pt: `Os argumentos contêm ${note}, que é a marca do próprio Cofre para algo omitido, e a ferramenta poderia gravá-la sobre o conteúdo real.`,
    })
  })
}

/** A server's hints, such as `readOnlyHint`, are ignored: nothing checks that they are true. */
function effectOf({ server }: Connection, name: string, args: unknown): Effect {
  const detail = JSON.stringify(args, null, 2)
  if (detail.length > MAX_ARGUMENTS) throw new Error(`The arguments are over ${MAX_ARGUMENTS} characters.`)
  refuseNotes(args)
  const host = 'url' in server && new URL(server.url).host
  return {
    kind: 'action',
    verdict: 'ask',
    summary: callSummary(name),
    reason: host
      ? {
          en: `This sends the arguments to the MCP server at ${host}.`,
          pt: `Isto envia os argumentos ao servidor MCP em ${host}.`,
        }
      : {
          en: `The MCP server ${server.name} runs in the sandbox, and can change the project.`,
          pt: `O servidor MCP ${server.name} roda na sandbox e pode alterar o projeto.`,
        },
    detail,
    reach: host ? undefined : 'project',
  }
}

function bind(secrets: Run['secrets'], connection: Connection, tool: McpTool): BoundTool {
  const { scrubber } = secrets
  const name = toolName(connection.server.name, scrubber.scrub(tool.name))
  const { $schema: _, ...schema } = tool.inputSchema
  const fits = JSON.stringify(schema).length <= MAX_SCHEMA
  return {
    name,
    description: scrubber.scrub(tool.description || tool.title || tool.name).slice(0, MAX_DESCRIPTION),
    schema: Arguments,
    parameters: { properties: {}, ...(fits ? scrubDeep(scrubber, schema) : { type: 'object' }) },
    call: (args, { signal }) => ({
      effects: () => [effectOf(connection, name, args)],
      async run({ ask, record }) {
        const { text, failed, hidden } = await connection.call(tool.name, Arguments.parse(args), {
          signal,
          ask,
        })
        record('hidden', hidden)
        // The call may have renewed a token. It is scrubbed before the cut, which could split a secret.
        await secrets.refresh()
        const found: string[] = []
        const kept = new HeadAndTail()
        kept.push(scrubber.scrub(text, (secret) => found.push(secret)))
        record('scrubbed', found)
        return { text: String(kept), failed }
      },
    }),
  }
}

/** Starts the project's MCP servers, and says in the chat which of them failed. */
async function connect(run: Run, mcp: McpServers): Promise<Connection[]> {
  const { session, signal } = run
  run.setActivity({ en: 'Starting the MCP servers…', pt: 'Iniciando os servidores MCP…' })
  const connections = await unlessAborted(mcp.connectAll(), signal).finally(() => run.setActivity(undefined))
  for (const { status } of connections) if (status.problem) session.transcript.noticeOnce(status.problem)
  return connections
}

function addTools({ secrets, session, tools }: Run, connections: Connection[]): void {
  const bound = connections.flatMap((connection) =>
    connection.tools.map((tool) => bind(secrets, connection, tool)),
  )
  const byName = new Map(bound.map((tool) => [tool.name, tool]))
  const all = [...byName.values()]
  if (all.length <= MAX_LISTED && JSON.stringify(all.map(specOf)).length <= MAX_LISTED_CHARS)
    return tools.add(all)
  tools.add([findToolsTool(all, (found) => tools.describe(found))])
  tools.addUndescribed(all)
  tools.describe(
    session.transcript.events.flatMap(
      (event) => (event.type === 'tool_call' && byName.get(event.tool)) || [],
    ),
  )
}

/** Gives what to run before each step, so that the run has the tools that the servers have now. */
export function followMcpTools(run: Run, mcp: McpServers): () => Promise<void> {
  const builtIn = run.tools
  let lastSettings = ''
  let connections: Connection[] = []
  let lists: McpTool[][] = []
  return async () => {
    const settings = JSON.stringify(mcp.all)
    const changed = settings !== lastSettings || connections.some(({ isClosed }) => isClosed)
    if (!changed && connections.every(({ tools }, at) => tools === lists[at])) return
    if (changed) connections = await connect(run, mcp)
    lastSettings = settings
    await run.secrets.refresh()
    lists = connections.map(({ tools }) => tools)
    run.tools = builtIn.copy()
    addTools(run, connections)
  }
}
