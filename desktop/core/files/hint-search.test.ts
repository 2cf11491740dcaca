import { join } from 'node:path'
import { expect, test } from 'vitest'
import { workspace } from '../../../test/support/workspace.ts'
import { HintSearch } from './hint-search.ts'

const paths = Array.from({ length: 5000 }, (_, n) => `src/é ${n}\n.ts`)

async function search(root) {
  const hints = new HintSearch({ root, hints: ['-needle'], maxBytes: 1024 })
  for (const path of paths) hints.add(path)
  return (await hints.found()).sort()
}

test('every file with a hint or a zero byte is found, whichever process reads it', async () => {
  const textOf = (n) => ['a -needle', 'a\0b'][n % 7] ?? 'needle'
  const space = workspace(Object.fromEntries(paths.map((path, n) => [path, textOf(n)])))
  expect(await search(space.project)).toEqual(paths.filter((_, n) => n % 7 < 2).sort())
})

test('where Perl cannot start and nothing can be read, any file may hold a hint', async () => {
  expect(await search(join(workspace().project, 'gone'))).toEqual(paths.toSorted())
})
