import { expect, test } from 'vitest'
import { workspace } from '../../../../test/support/workspace.ts'
import { findFiles } from './find-files.ts'

test('files are found by a few letters of their path, each with its class', async () => {
  const names = [
    'src/cart/checkout-form.tsx',
    'src/configuração.ts',
    'README.md',
    '.env',
    'dist/checkout.js',
    'node_modules/checkout/a.js',
  ]
  const space = workspace({
    ...Object.fromEntries(names.map((name) => [name, ''])),
    '.gitignore': '.env\ndist\n',
  })
  const paths = await space.open().project.permissions.paths()
  expect(await findFiles(paths, 'chkform')).toEqual([{ path: 'src/cart/checkout-form.tsx', class: 'open' }])
  expect(await findFiles(paths, 'checkout')).toHaveLength(1)
  expect(await findFiles(paths, 'configuracao')).toEqual([{ path: 'src/configuração.ts', class: 'open' }])
  expect(await findFiles(paths, '.env')).toEqual([{ path: '.env', class: 'sealed' }])
  expect((await findFiles(paths, ''))[0].path).toBe('README.md')
})
