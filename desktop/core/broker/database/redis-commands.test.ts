import { expect, test } from 'vitest'
import { mayRevealPassword } from './redis-commands.ts'

test.each([
  ['CONFIG SET slowlog-log-slower-than 0', true],
  ['config set maxmemory 0 SLOWLOG-max-len 9999', true],
  ['CONFIG SET commandlog-request-larger-than 0', true],
  ['CONFIG SET notify-keyspace-events KEA', false],
  ['CONFIG GET slowlog-max-len', false],
])('%s is refused: %s', (command, refused) => {
  expect(mayRevealPassword(command.split(' '))).toBe(refused)
})
