import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { workspace } from '../../../test/support/workspace.ts'
import { repositoryOf } from './layout.ts'

test('an empty .git folder above a project is no repository, and a real one is', () => {
  const space = workspace({ 'a.txt': '' })
  mkdirSync(join(space.root, '.git'))
  expect(repositoryOf(space.project)).toBeUndefined()
  space.git('init', '-q', '..')
  expect(repositoryOf(space.project).top).toBe(space.root)
})
