import { expect, test } from 'vitest'
import { terminalLines } from './terminal-text.ts'
import { Timeline } from './timeline.ts'

const say = (en) => ({ en, pt: en })
const user = (id) => ({ type: 'user', id, at: 0, text: id, attachments: [], removed: [] })
const text = (replyId, text) => ({ type: 'text', replyId, text })
const call = (callId, tool, replyId = 'r') => ({ type: 'tool_call', replyId, callId, tool, args: {} })
const result = (callId, tool, status = 'ok') => ({ type: 'tool_result', callId, tool, status, text: status })
const approval = (id, callId) => ({ type: 'approval', id, callId, verdict: 'ask', tool: 'read_file' })
const retry = (replyId, attempt) => ({ type: 'retry', replyId, attempt, delayMs: 1, reason: say('Busy') })
const done = (outcome = 'finished') => ({ type: 'done', sessionId: 's', outcome })
const usage = (input) => ({ type: 'usage', model: 'm', input, cached: 1, output: 10, contextWindow: 1000 })

function fold(...events) {
  const timeline = new Timeline()
  for (const event of events) timeline.apply(event)
  return timeline
}

test('joins the pieces of one reply under one key, and keeps replies apart', () => {
  const timeline = fold(user('a'), text('r1', 'Hel'))
  const before = timeline.items[1]
  for (const event of [text('r1', 'lo'), text('r2', '\n'), text('r3', 'Bye')]) timeline.apply(event)
  expect(timeline.items.map((item) => item.text)).toEqual(['a', 'Hello', 'Bye'])
  expect(timeline.items[1].key).toBe(before.key)
  expect(before.text).toBe('Hel')
})

test("a reply's reasoning stands before its text", () => {
  const reasoning = (replyId) => ({ type: 'reasoning', replyId, text: `Thought ${replyId}` })
  const timeline = fold(text('r1', 'One'), reasoning('r1'), reasoning('r2'))
  expect(timeline.items.map((item) => item.text)).toEqual(['Thought r1', 'One', 'Thought r2'])
})

test('a prompt waits on its own call until it is answered', () => {
  const timeline = fold(user('a'), call('1', 'read_file'), call('2', 'read_file'), approval('p', '2'))
  expect(timeline.items.map((item) => item.prompt?.id)).toEqual([undefined, undefined, 'p'])
  timeline.apply({ type: 'answered', id: 'p', outcome: 'allowed' })
  expect(timeline.items[2]).toMatchObject({ prompt: undefined, asked: { id: 'p' } })
})

test('a refused call carries the reason given just before it', () => {
  const evidence = { type: 'evidence', kind: 'refused', names: ['.env'], reason: say('Sealed') }
  const { items } = fold(call('1', 'read_file'), evidence, result('1', 'read_file', 'refused'))
  expect(items[0].result.refusal).toEqual(say('Sealed'))
})

test('a call id that a provider uses again does not change the earlier call', () => {
  const { items } = fold(
    call('1', 'glob'),
    result('1', 'glob'),
    call('1', 'glob'),
    result('1', 'glob', 'error'),
  )
  expect(items.map((item) => item.result.status)).toEqual(['ok', 'error'])
})

test('a retry voids the failed reply and replaces the retry before it', () => {
  const { items } = fold(user('a'), text('r1', 'x'), call('1', 'glob', 'r1'), retry('r1', 1), retry('r2', 2))
  expect(items).toMatchObject([{ kind: 'user' }, { kind: 'retry', attempt: 2 }])
})

test('what a crash left open is closed by the next turn', () => {
  const { items } = fold(user('a'), call('1', 'read_file'), approval('p', '1'), user('b'))
  expect(items[1]).toMatchObject({ prompt: undefined, result: { status: 'stopped' } })
})

test('offers a review only after a turn that may have changed files', () => {
  const ends = (tool, status) =>
    fold(user('a'), call('1', tool), result('1', tool, status), done()).items.at(-1).kind === 'turn-end'
  expect([ends('edit_file', 'ok'), ends('run_command', 'error')]).toEqual([true, true])
  expect([ends('start_dev_server', 'error'), ends('start_process', 'ok')]).toEqual([true, true])
  expect([
    ends('read_file', 'ok'),
    ends('edit_file', 'error'),
    ends('run_command', 'declined'),
  ]).not.toContain(true)
})

test('a command that is stopped at its prompt has changed nothing', () => {
  const stopped = (outcome) =>
    fold(
      user('a'),
      call('1', 'run_command'),
      approval('p', '1'),
      { type: 'answered', id: 'p', outcome },
      result('1', 'run_command', 'stopped'),
      done('stopped'),
    ).items.at(-1).changed
  expect([stopped('expired'), stopped('allowed')]).toEqual([false, true])
})

test('a rewind drops the turn and those after it, but not the evidence or the tokens spent', () => {
  const seen = { type: 'evidence', kind: 'refused', names: ['.env'] }
  const timeline = fold(user('a'), usage(100), user('b'), seen, usage(200), user('c'), seen)
  expect(timeline.usage.context).toEqual({ used: 210, size: 1000 })
  timeline.apply({ type: 'rewind', turnId: 'b' })
  expect(timeline.items).toMatchObject([{ text: 'a' }])
  expect([...timeline.evidence.values()]).toMatchObject([{ name: '.env', count: 2 }])
  expect(timeline.usage).toEqual({
    input: 300,
    cached: 2,
    output: 20,
    cost: 0,
    unpriced: 2,
    context: undefined,
  })
})

test('keeps the end of endless output', () => {
  const output = (text) => ({ type: 'tool_output', callId: '1', text })
  const [item] = fold(call('1', 'run_command'), output('x'.repeat(300_000)), output('end')).items
  expect([item.output.length, item.output.slice(-4)]).toEqual([200_000, 'xend'])
})

test('output reads as a terminal would leave it', () => {
  expect(terminalLines('\x1b[32mok\x1b[0m\r\n10%\r100%\n\nend\n')).toEqual(['ok', '100%', '', 'end'])
})
