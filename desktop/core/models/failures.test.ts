import { expect, test } from 'vitest'
import { providerSession } from '../../../test/support/providers/server.ts'

const streamedError = (type, message) => (_, response) => {
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(`event: error\ndata: ${JSON.stringify({ type: 'error', error: { type, message } })}\n\n`)
}

test.for([
  ['billing_error', 'There is a problem with your payment.'],
  ['invalid_request_error', 'Your credit balance is too low.'],
  ['permission_error', 'This key may not use the model.'],
])('a %s inside a stream is reported at once', async ([type, message]) => {
  const { say, errors, of } = await providerSession('anthropic', [
    streamedError(type, message),
    { text: 'Asked again.' },
  ])
  await say()
  expect(of('retry')).toEqual([])
  expect(errors()).toEqual([expect.stringContaining(message)])
})

test('an overload inside a stream is retried', async () => {
  const { say, errors, of } = await providerSession('anthropic', [
    streamedError('overloaded_error', 'Overloaded'),
    { text: 'Asked again.' },
  ])
  await say()
  expect([of('retry').length, errors()]).toEqual([1, []])
})
