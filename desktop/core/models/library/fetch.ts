import { readEvents } from '../event-stream.ts'
import { open } from '../http.ts'
import type { Connection } from '../model.ts'

/** Of the headers that the library sets, those that a provider acts on. */
const PASSED_ON = /^(accept|anthropic-(beta|version)|session-id|x-session-id|x-affinity)$/

/** Some servers send a call's arguments as an object, where the library can read only text. */
const argumentsAsText = (name: string, value: unknown) =>
  name === 'arguments' && typeof value === 'object' && value ? JSON.stringify(value) : value

/** Some servers that imitate Gemini end a call with a reason that it lacks, and the library throws on those. */
const knownFinish = (name: string, value: unknown) =>
  name === 'finishReason' && value === 'FUNCTION_CALL' ? 'STOP' : value

interface Chunk {
  choices?: { delta?: object; finish_reason?: string }[]
}

/** Some servers end a reply with `[DONE]` alone, which the library takes for a broken stream. */
const STOP: Chunk = { choices: [{ delta: {}, finish_reason: 'stop' }] }

/**
 * The library's only way to the network. It chooses a path and a body; the host, the key, the proxy and the
 * limits are Cofre's. The SDKs reword an error, so each one also goes to `onFailure` as it is.
 */
export function providerFetch(connection: Connection, onFailure: (error: unknown) => void): typeof fetch {
  return async (input, init = {}) => {
    const { pathname, search } = new URL(input instanceof Request ? input.url : input)
    const signal = init.signal!
    let cancelled = false
    function report(error: unknown): void {
      // An error that follows the library's own abort is only its effect, and would hide the cause.
      if (!cancelled && !signal.aborted) onFailure(error)
    }
    const response = await open(connection, {
      // The library adds a version for Messages and Mistral, and Cofre's addresses already end in one.
      path: pathname.replace(/^\/v1(?=\/)/, '') + search,
      headers: Object.fromEntries([...new Headers(init.headers)].filter(([name]) => PASSED_ON.test(name))),
      body: String(init.body),
      signal,
    }).catch((error: unknown) => {
      report(error)
      throw error
    })

    const isChat = pathname.endsWith('/chat/completions')
    const replacer = isChat || pathname.endsWith('/responses') ? argumentsAsText : knownFinish
    const events = new ReadableStream<Uint8Array>({
      async start(stream) {
        let hasReason = false
        function pass(data: Chunk, name?: string) {
          hasReason ||= Boolean(data.choices?.[0]?.finish_reason)
          const event = `${name ? `event: ${name}\n` : ''}data: ${JSON.stringify(data, replacer)}\n\n`
          stream.enqueue(Buffer.from(event))
        }
        // Closing, unlike failing, lets the library read the events that came before.
        const done = await readEvents(connection, response, pass).catch(report)
        if (cancelled) return
        if (isChat && done && !hasReason) pass(STOP)
        stream.close()
      },
      cancel: () => void (cancelled = true),
    })
    return new Response(events, { headers: { 'content-type': 'text/event-stream' } })
  }
}
