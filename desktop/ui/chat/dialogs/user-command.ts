import { createEffect, createMemo, createSignal, onCleanup, untrack } from 'solid-js'
import type { OutsideEvent, OutsideExit } from '../../../../shared-schema/sandbox.ts'
import { call } from '../../lib/api.ts'
import { onReconnect } from '../../lib/events.ts'
import { type Session, sessionApi } from '../session.ts'
import { MAX_OUTPUT } from '../terminal-text.ts'

export const commandApi = sessionApi['user-command']

async function* readEvents(session: Session, signal: AbortSignal): AsyncGenerator<OutsideEvent> {
  const replying = commandApi.output.$get({ param: session.param() }, { init: { signal } })
  const reply = await replying
  if (!reply.ok) await call(replying)
  const reader = reply.body!.pipeThrough(new TextDecoderStream()).getReader()
  let unfinished = ''
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (unfinished + read.value).split('\n')
    unfinished = lines.pop()!
    for (const line of lines) yield JSON.parse(line) as OutsideEvent
  }
}

/** Follows the command that the user runs in a session, from its start, whenever the session has one. */
export function followUserCommand(session: Session) {
  const [output, setOutput] = createSignal('', { ownedWrite: true })
  const [exit, setExit] = createSignal<OutsideExit | undefined>(undefined, { ownedWrite: true })
  const [error, setError] = createSignal<unknown>(undefined, { ownedWrite: true })
  const callId = createMemo(() => session.state().userCommand?.callId)
  let reading: AbortController | undefined

  async function follow(): Promise<void> {
    reading?.abort()
    if (!untrack(callId)) return
    const { signal } = (reading = new AbortController())
    let all = ''
    let frame = 0
    setError(undefined)
    try {
      for await (const event of untrack(() => readEvents(session, signal))) {
        if (event.type === 'exit') setExit(event)
        else all = (all + event.text).slice(-MAX_OUTPUT)
        frame ||= requestAnimationFrame(() => {
          frame = 0
          setOutput(all)
        })
      }
    } catch (thrown) {
      if (!signal.aborted) setError(() => thrown)
    }
  }

  createEffect(callId, () => void follow())
  onReconnect(follow)
  onCleanup(() => reading?.abort())
  return { output, exit, error }
}
