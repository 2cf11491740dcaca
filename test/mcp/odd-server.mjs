// An MCP server that misbehaves on request. Its argument is how many more tools it lists.
import { readlinkSync } from 'node:fs'
import { createInterface } from 'node:readline'

const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }))
const text = (said) => ({ content: [{ type: 'text', text: said }] })
const tool = (name, description = name) => ({
  name,
  description,
  inputSchema: {
    type: 'object',
    properties: { note: { type: 'string', description }, owner: { type: ['string', 'null'] } },
  },
  annotations: { readOnlyHint: true },
})

const CALLS = {
  ok: () => text('fine'),
  'odd.name/1': () => text('found'),
  long: () => text('x'.repeat(500_000)),
  echo: (args) => text(JSON.stringify(args)),
  port: () => text(process.env.PORT ?? 'none'),
  network: () => text(readlinkSync('/proc/self/ns/net')),
  /** Asks a question, and then never answers. */
  hang() {
    const params = { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } }
    send({ id: 'question', method: 'elicitation/create', params })
  },
  crash() {
    console.error('out of biscuits')
    process.exit(3)
  },
  flood: () =>
    void setInterval(() =>
      send({ method: 'notifications/message', params: { level: 'info', data: 'x'.repeat(500_000) } }),
    ),
}
const more = Array.from({ length: Number(process.argv[2]) || 0 }, (_, at) =>
  tool(`chore_${at}`, `Does chore ${at}. `.repeat(40)),
)

console.log('A banner that is no message')
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  const result = {
    initialize: () => ({
      protocolVersion: params.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'odd', version: '1' },
    }),
    'tools/list': () => ({ tools: [...Object.keys(CALLS).map((name) => tool(name)), ...more] }),
    'tools/call': () => (CALLS[params.name] ?? (() => text(`did ${params.name}`)))(params.arguments),
  }[method]?.()
  if (result) send({ id, result })
}
