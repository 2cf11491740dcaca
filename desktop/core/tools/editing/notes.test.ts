import { describe, expect, test } from 'vitest'
import { canary } from '../../../../test/support/canary.ts'
import { toolsOf } from '../../../../test/support/file-tools.ts'
import { until } from '../../../../test/support/sandbox.ts'
import { workspace } from '../../../../test/support/workspace.ts'
import { notesIn } from './notes.ts'

const files = {
  '.env': `API_TOKEN=${canary(1)}\n`,
  'src/client.js': `const token = '${canary(1)}'\n`,
  'book.ipynb': `{\n"image": "${'ab'.repeat(3000)}needle${'ab'.repeat(3000)}"\n}\n`,
  'long.csv': 'row\n'.repeat(20_000),
}
const withoutNumbers = (text) => text.replace(/^\d+\t/gm, '')

describe('what a tool shows of a file cannot be written back over it', () => {
  test.for([
    ['src/client.js', 'read_file', { path: 'src/client.js' }],
    ['book.ipynb', 'read_file', { path: 'book.ipynb' }],
    ['book.ipynb', 'search_files', { path: 'book.ipynb', pattern: 'needle' }],
    ['long.csv', 'read_file', { path: 'long.csv' }],
    ['long.csv', 'search_files', { path: 'long.csv', pattern: 'row' }],
    ['long.csv', 'run_command', { command: 'cat long.csv' }],
  ])('%s, from %s', async ([path, tool, args]) => {
    const space = workspace(files)
    const { call } = toolsOf(space)
    const content = withoutNumbers((await call(tool, args)).text)
    const [note] = notesIn(content)
    const tail = content.slice(content.indexOf(note))
    expect((await call('write_file', { path, content })).text).toMatch(/^Refused: this would write/)
    const command = `cat > ${path} <<'EOF'\n${tail}\nEOF`
    expect((await call('run_command', { command })).text).toContain(`This command holds ${note}`)
    expect(space.read(path)).toBe(files[path])
  })
})

test('a marker that replaces nothing is written, with a warning to the user and the model', async () => {
  const { call, notices } = toolsOf(workspace({ ...files, 'NOTES.md': '# Notes\n' }))
  const results = [
    await call('create_file', { path: 'copy.js', content: "const token = '[secret API_TOKEN]'\n" }),
    await call('edit_file', {
      path: 'NOTES.md',
      oldText: '# Notes\n',
      newText: '# Notes\n[line cut: 5 more characters]\n',
    }),
  ]
  expect(notices).toEqual([
    expect.stringMatching(/^copy\.js now holds \[secret/),
    expect.stringMatching(/^NOTES\.md now holds \[line/),
  ])
  for (const [at, { text }] of results.entries()) expect(text).toContain(notices[at])
})

test('a command that spells a marker some other way warns both, and one that leaves none does not', async () => {
  const { call, notices } = toolsOf(workspace({ ...files, 'NOTES.md': '[secret OLD]\n' }))
  expect((await call('run_command', { command: 'echo fine > src/other.js' })).text).toBe('(no output)')
  expect((await call('run_command', { command: "grep -cF '[secret OLD]' NOTES.md" })).text).toBe('1')
  const { text } = await call('run_command', { command: "printf '[%s API_TOKEN]' secret > src/client.js" })
  expect(text).toMatch(/^src\/client\.js now holds \[secret API_TOKEN\]/)
  expect(notices).toEqual([text])
})

test('a command that starts meanwhile does not swallow the warning for another', async () => {
  const space = workspace(files)
  const { call } = toolsOf(space)
  const command = `printf '[%s API_TOKEN]' secret > src/client.js; ${until('[ -e go ]')}`
  const first = call('run_command', { command })
  await expect.poll(() => space.read('src/client.js')).toBe('[secret API_TOKEN]')
  await call('run_command', { command: 'touch go' })
  expect((await first).text).toMatch(/^src\/client\.js now holds/)
})

test.for([canary(2), canary(3, 12)])(
  'the stand-in for %s cannot be written back over it',
  async (password) => {
    const path = 'config/database.yml'
    const space = workspace({ [path]: `pool: 5\npassword: ${password}\n` })
    const { call } = toolsOf(space)
    const content = (await call('run_command', { command: `cat ${path}` })).text.replace('5', '9')
    expect((await call('write_file', { path, content })).text).toMatch(
      /^Refused: this would write a stand-in/,
    )
    for (const command of ['sed -i s/5/9/ config/*.yml', 'cd config; sed -i s/5/9/ database.yml; true']) {
      const { text } = await call('run_command', { command })
      expect(text).toMatch(/Read-only: config\/database.yml.*Use edit_file around the secret.$/)
    }
    await call('edit_file', { path, oldText: 'pool: 5', newText: 'pool: 9' })
    expect(space.read(path)).toBe(`pool: 9\npassword: ${password}\n`)
  },
)
