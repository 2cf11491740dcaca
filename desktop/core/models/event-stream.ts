import type { IncomingMessage } from 'node:http'
import { createParser } from 'eventsource-parser'
import { brokenStream } from './failures.ts'
import { LINGER_MS, readChunks } from './http.ts'
import { type Connection, jsonOrText } from './model.ts'
import { notAStream, providerMessage } from './status-error.ts'

const MAX_STREAM_CHARS = 64_000_000

/** In Messages and Responses. Chat Completions ends with `[DONE]`. */
const LAST_EVENTS = new Set(['message_stop', 'response.completed', 'response.incomplete', 'response.failed'])

interface StreamEvent {
  type?: string
  error?: unknown
  candidates?: { finishReason?: string }[]
  promptFeedback?: { blockReason?: string }
}

/** Gemini has no last event: a call or the token counts may still follow the reason for ending. */
const isGeminiEnding = ({ candidates, promptFeedback }: StreamEvent) =>
  Boolean(candidates?.[0]?.finishReason || promptFeedback?.blockReason)

/** Gives each server-sent event to `onEvent`. Resolves to whether the stream said that it was complete. */
export async function readEvents(
  connection: Connection,
  response: IncomingMessage,
  onEvent: (data: object, name: string | undefined) => void,
): Promise<boolean> {
  let events = 0
  let done = false
  let body = ''
  let quiet: NodeJS.Timeout | undefined
  function endQuietStream(): void {
    done = true
    response.destroy()
  }
  const parser = createParser({
    onEvent({ data, event }) {
      events++
      done ||= data === '[DONE]'
      if (done) return
      const json = jsonOrText(data) as StreamEvent | string | null
      if (!json || typeof json !== 'object') throw brokenStream('a malformed event')
      if (json.error) throw brokenStream(providerMessage(json, connection.key), data)
      onEvent(json, event ?? json.type)
      done = LAST_EVENTS.has(json.type ?? '')
      if (isGeminiEnding(json)) quiet ??= setTimeout(endQuietStream, LINGER_MS)
    },
  })
  try {
    await readChunks(response, MAX_STREAM_CHARS, (text) => {
      if (!events) body += text
      quiet?.refresh()
      parser.feed(text)
      return done
    })
    // Some servers leave out the blank line that ends the last event.
    parser.feed('\n\n')
  } catch (error) {
    if (!done) throw error
  } finally {
    clearTimeout(quiet)
  }
  if (!events && !response.headers['content-type']?.includes('event-stream'))
    throw notAStream(connection, response, body)
  return done
}
