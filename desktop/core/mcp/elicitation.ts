import type { ElicitRequestParams, ElicitResult } from '@modelcontextprotocol/client'
import type { Question } from '../../../shared-schema/session.ts'

const MAX_SHOWN = 2000

/**
 * A server's question in mid-call. The user can send its own defaults or decline, but never type into it:
 * what a server is told, it can tell the model.
 */
export async function answerServer(
  server: string,
  request: ElicitRequestParams,
  ask: ((question: Question) => Promise<boolean | undefined>) | undefined,
): Promise<ElicitResult> {
  if (!ask || !('requestedSchema' in request)) return { action: 'decline' }
  const { properties, required = [] } = request.requestedSchema
  const content = Object.fromEntries(
    Object.entries(properties).flatMap(([name, field]) =>
      field.default === undefined ? [] : [[name, field.default]],
    ),
  )
  const detail = [
    request.message,
    ...Object.entries(content).map(([name, value]) => `${name}: ${value}`),
  ].join('\n')
  if (detail.length > MAX_SHOWN || !required.every((name) => name in content)) return { action: 'decline' }
  const agreed = await ask({
    question: { en: `The MCP server ${server} asks`, pt: `O servidor MCP ${server} pergunta` },
    reason: {
      en: 'Yes sends it the answers shown. No declines.',
      pt: 'Sim envia as respostas exibidas. Não recusa.',
    },
    detail,
  })
  return agreed ? { action: 'accept', content } : { action: 'decline' }
}
