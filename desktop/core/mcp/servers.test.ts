import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { canary } from '../../../test/support/canary.ts'
import { allTextUnder, workspace } from '../../../test/support/workspace.ts'

/** A remote server whose one tool gives the path that it was asked at. `hang` makes it stop answering. */
async function pathServer() {
  let onUnanswered
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end()
    if (onUnanswered) return onUnanswered()
    const { id, method, params } = JSON.parse(await text(request))
    const result = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 'path', version: '1' },
      },
      'tools/list': { tools: [{ name: 'path', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: request.url }] },
    }[method]
    if (!result) return response.writeHead(202).end()
    response.writeHead(200, { 'content-type': 'application/json' })
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    /** Resolves at the first request that gets no answer. */
    hang: () => new Promise((resolve) => (onUnanswered = resolve)),
  }
}

test("a key in an address's path is kept in the key store, sent to the server, and scrubbed", async () => {
  const [space, { origin }, key] = [workspace(), await pathServer(), canary('path')]
  await space.open().project.mcp.add({ name: 'zap', url: `${origin}/api/s/${key}/mcp?v=2` })

  const { project } = space.open()
  expect(JSON.stringify(await project.mcp.statuses())).not.toContain(key)
  const [zap] = await project.mcp.connectAll()
  const result = await zap.call('path', {}, { signal: new AbortController().signal })
  expect(result.text).toBe(`/api/s/${key}/mcp?v=2`)
  await project.secrets.refresh()
  expect(project.secrets.scrubber.scrub(result.text)).not.toContain(key)
  rmSync(join(space.data, 'keys.json'))
  expect(allTextUnder(space.root)).not.toContain(key)
})

test('an address of ordinary words is stored as it is', async () => {
  const { project } = workspace().open()
  const url = 'https://mcp.invalid/v1/customer-support/streamableHttp/2025-06-18/mcp'
  await project.mcp.add({ name: 'desk', url })
  expect(project.mcp.all).toEqual([{ name: 'desk', url }])
})

test('Stop ends a call that waits for its server to start again, and one queued behind it', async () => {
  const [{ project }, server] = [workspace().open(), await pathServer()]
  await project.mcp.add({ name: 'slow', url: `${server.origin}/mcp` })
  const [slow] = await project.mcp.connectAll()
  const turn = (network) => project.host.settings.update((settings) => ({ ...settings, network }))
  turn(false)
  await expect(slow.call('path', {}, { signal: new AbortController().signal })).rejects.toThrow('network')
  turn(true)

  const restarting = server.hang()
  const stop = new AbortController()
  const calls = [1, 2].map(() => slow.call('path', {}, { signal: stop.signal }))
  await restarting
  stop.abort(new Error('Stopped.'))
  await Promise.all(calls.map((call) => expect(call).rejects.toThrow('Stopped.')))
  expect(slow.status.state).toBe('starting')
})
