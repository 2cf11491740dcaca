import { expect, test } from 'vitest'
import { canary, commitAll, openSandbox } from '../support/sandbox.ts'
import { workspace } from '../support/workspace.ts'

const SECRET = canary()
const DOTENV = `PORT=3000\nAPI_SECRET=${SECRET}\n`

function project(files, answer) {
  const space = commitAll(workspace({ '.gitignore': '.env*\n.next\nlib\n', ...files }))
  const asked = []
  const ask = async ({ question }) => (asked.push(question.en), answer)
  return { space, asked, ...openSandbox(space, { ask }) }
}

test.each([true, false])(
  "a build's copy of .env is set aside only at the user's word (%s)",
  async (answer) => {
    const files = { '.env': `${DOTENV}ADDED=later\n`, '.next/standalone/.env': DOTENV }
    const { space, asked, run } = project(files, answer)
    const { notes } = await run('rm -r .next')
    expect(asked).toEqual([expect.stringContaining('replace .next/standalone/.env, a copy')])
    expect(notes).toEqual([
      expect.stringMatching(answer ? /run the command again/ : /^Sealed: \.next\S+env\. /),
    ])
    expect((await run('rm -r .next')).exitCode).toBe(answer ? 0 : 1)
    expect(space.read('.env')).toBe(files['.env'])
  },
)

test('a dotenv file with a value of its own stays, in a generated folder too', async () => {
  const own = `API_SECRET=${canary()}\n`
  const { space, asked, run } = project({ '.env': DOTENV, '.next/.env': own, 'api/.env': DOTENV }, true)
  await run('rm -r .next api')
  expect([asked, space.read('.next/.env'), space.read('api/.env')]).toEqual([[], own, DOTENV])
})

test('sealed source that the user compiled is set aside once, and no other source is', async () => {
  const names = ['src/token.ts', 'lib/token.js', 'lib/token.d.ts', 'lib/keys.js', 'kept/token.js']
  const { space, asked, run } = project(Object.fromEntries(names.map((name) => [name, 'one\n'])), true)
  await run('echo > lib/keys.js')
  const build = 'echo two > lib/token.js && echo two > lib/token.d.ts'
  expect((await run(build)).notes).toEqual([expect.stringContaining('run the command again')])
  expect(() => space.read('lib/token.js')).toThrow('ENOENT')
  expect((await run(build)).exitCode).toBe(0)
  space.write('lib/token.js', 'built by the user again\n')
  expect((await run(build)).exitCode).toBe(0)
  const { output } = await run('for f in src/token.ts lib/keys.js kept/token.js; do echo > $f; done')
  expect(output.match(/Read-only/g)).toHaveLength(3)
  expect(asked).toEqual([expect.stringContaining('lib/token.d.ts, lib/token.js,')])
})
