import { expect, test } from 'vitest'
import { workspace } from '../../../../test/support/workspace.ts'
import { readEnv } from '../dotenv/env-file.ts'
import { loadedValues } from '../dotenv/loaders.ts'
import { expanded, withReferences } from './references.ts'

test('a lent value is expanded as its loader would', () => {
  const { project } = workspace({
    'package.json': '{"dependencies": {"next": "16"}}',
    '.env':
      'pass=a\\$b\nDB_PORT=6543\nURL=postgres://app:$pass@${DB_HOST:-localhost}:${DB_PORT:-5432}/shop\n',
  })
  const stored = readEnv(project)
  expect(expanded(stored, true).get('URL')).toBe('postgres://app:a$b@localhost:6543/shop')
  expect(expanded(stored, true)).toEqual(loadedValues(project))
  expect(withReferences(['URL'], stored)).toEqual(['URL', 'pass', 'DB_PORT'])
})
