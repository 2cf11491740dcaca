import { expect, test } from 'vitest'
import { newlySealedNotes } from './newly-sealed.ts'

test.for([
  { path: 'deploy.key', class: 'sealed', kind: 'data' },
  { path: 'deploy', class: 'sealed', kind: 'data', byContent: true },
  { path: 'config.yml', class: 'open', kind: 'credentials' },
])('the note on $path allows that the user saved it during the call', (file) => {
  expect(newlySealedNotes([], [file])).toEqual([
    expect.stringMatching(/If this call made it, .* Otherwise it is the user's: leave it as it is\.$/),
  ])
})
