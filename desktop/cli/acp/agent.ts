// Cofre as an agent of the Agent Client Protocol. It never asks the editor for a file or a terminal,
// since those would pass neither the gate nor the sandbox.
import { isAbsolute } from 'node:path'
import { Readable, Writable } from 'node:stream'
import * as acp from '@agentclientprotocol/sdk'
import { messageOf } from '../../core/base/errors.ts'
import { version } from '../../core/base/installation.ts'
import type { Cofre } from '../../core/cofre.ts'
import { EditorSession } from './editor-session.ts'
import { modeOf, modesOf } from './modes.ts'

const { methods, RequestError } = acp
const INTERNAL_ERROR = -32603

export async function serveAcp(cofre: Cofre): Promise<void> {
  const sessions = new Map<string, EditorSession>()

  /** The SDK would answer any other error with "Internal error". */
  const explained =
    <Context, Result>(handle: (context: Context) => Result | Promise<Result>) =>
    async (context: Context): Promise<Result> => {
      try {
        return await handle(context)
      } catch (error) {
        throw error instanceof RequestError
          ? error
          : new RequestError(INTERNAL_ERROR, cofre.scrub(messageOf(error)))
      }
    }

  function projectAt(cwd: string) {
    if (!isAbsolute(cwd)) throw RequestError.invalidParams(undefined, 'cwd must be an absolute path')
    return cofre.project(cwd)
  }

  function open(params: { cwd: string; sessionId?: string; mcpServers?: acp.McpServer[] }): EditorSession {
    const project = projectAt(params.cwd)
    const session = params.sessionId ? project.sessions.get(params.sessionId) : project.sessions.create()
    const opened = sessions.get(session.id) ?? new EditorSession(project, session, connection.client)
    sessions.set(session.id, opened)
    opened.greet(params.mcpServers ?? [])
    return opened
  }

  function find(id: string): EditorSession {
    const found = sessions.get(id)
    if (!found) throw RequestError.invalidParams(undefined, `session ${id} is not open`)
    return found
  }

  const { session } = methods.agent
  const connection: acp.AgentConnection = acp
    .agent({ name: 'cofre' })
    .onRequest(methods.agent.initialize, () => ({
      protocolVersion: acp.PROTOCOL_VERSION,
      agentInfo: { name: 'cofre', title: 'Cofre', version },
      agentCapabilities: {
        loadSession: true,
        promptCapabilities: { image: true },
        sessionCapabilities: { list: {}, resume: {}, close: {} },
      },
      authMethods: [],
    }))
    .onRequest(
      session.new,
      explained(({ params }) => {
        const { id, mode } = open(params).session
        return { sessionId: id, modes: modesOf(mode) }
      }),
    )
    .onRequest(
      session.load,
      explained(async ({ params }) => {
        const opened = open(params)
        await opened.replay()
        return { modes: modesOf(opened.session.mode) }
      }),
    )
    .onRequest(
      session.resume,
      explained(({ params }) => ({ modes: modesOf(open(params).session.mode) })),
    )
    .onRequest(
      session.list,
      explained(async ({ params }) => {
        const project = projectAt(params.cwd ?? process.cwd())
        await project.secrets.refresh()
        const found = (await project.sessions.list()).map(({ id, title, updatedAt }) => ({
          sessionId: id,
          cwd: project.root,
          title,
          updatedAt: new Date(updatedAt).toISOString(),
        }))
        return { sessions: found }
      }),
    )
    .onRequest(
      session.setMode,
      explained(({ params }) => {
        find(params.sessionId).session.setMode(modeOf(params.modeId))
        return {}
      }),
    )
    .onRequest(
      session.prompt,
      explained(({ params }) => find(params.sessionId).prompt(params.prompt)),
    )
    .onRequest(
      session.close,
      explained(async ({ params }) => {
        await find(params.sessionId).close()
        sessions.delete(params.sessionId)
        return {}
      }),
    )
    .onNotification(
      session.cancel,
      async ({ params }) => void (await sessions.get(params.sessionId)?.session.stop()),
    )
    .connect(
      acp.ndJsonStream(
        Writable.toWeb(process.stdout),
        Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>,
      ),
    )
  await connection.closed
}
