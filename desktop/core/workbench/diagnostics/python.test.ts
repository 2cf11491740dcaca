import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { onPath } from '../../../../bin/programs.js'
import { RUFF_FOLDER } from '../../../../bin/ruff.js'
import { canary } from '../../../../test/support/canary.ts'
import { workspace } from '../../../../test/support/workspace.ts'
import { packageRoot } from '../../base/installation.ts'

const HIDDEN = canary('sealed python')
const FILES = {
  'shop/__init__.py': '',
  'shop/tokens.py': `import ${HIDDEN}\n\ndef sign() -> int:\n    return ${HIDDEN}_name\n`,
  'shop/preço (1).py': 'import os\nfrom shop.tokens import sign\n\nprice: int = "free"\nsign()\n',
  'shop/fine.py': 'total = 1\n',
}

function setUp(files, env = {}) {
  const space = workspace(files)
  const { project } = space.open(env)
  async function report(path = '.') {
    await project.secrets.refresh()
    return (await project.workbench.diagnostics()).report(path, new AbortController().signal)
  }
  return { space, report }
}

/** Checks the whole project and one file, and that nothing is written or shown of sealed source. */
async function expectFound({ space, report }, problem) {
  const before = readdirSync(space.project, { recursive: true })
  const { text, failed } = await report()
  expect(text).toContain(problem)
  expect(text).toMatch(/: 1 error\n/)
  expect(text).toContain('Not checked, since they are sealed: shop/tokens.py')
  expect([failed, text.includes(HIDDEN)]).toEqual([false, false])
  expect((await report('shop/fine.py')).text).toMatch(/^\w+.* on shop\/fine.py: 0 errors$/)
  expect(readdirSync(space.project, { recursive: true })).toEqual(before)
}

test('mypy runs from the PATH for a project with a config, and finds the packages of its venv', async () => {
  const project = setUp({
    ...FILES,
    'shop/fine.py': 'import installed\n',
    'pyproject.toml': '[tool.mypy]\npretty = true\n',
  })
  execFileSync('python3', ['-m', 'venv', '--without-pip', 'venv'], { cwd: project.space.project })
  const [python] = readdirSync(join(project.space.project, 'venv/lib'))
  for (const file of ['__init__.py', 'py.typed'])
    project.space.write(`venv/lib/${python}/site-packages/installed/${file}`, '')
  await expectFound(project, 'shop/preço (1).py:4:14: error assignment: Incompatible types')
})

test('pyright runs from node_modules', async () => {
  const project = setUp(FILES)
  mkdirSync(join(project.space.project, 'node_modules'))
  symlinkSync(join(packageRoot, 'node_modules/pyright'), join(project.space.project, 'node_modules/pyright'))
  const { text } = await project.report()
  expect(text).toMatch(/^pyright [\d.]+ on \.: 1 error$/m)
  expect(text).toContain('shop/preço (1).py:4:14: error reportAssignmentType')
  expect(text).not.toContain(HIDDEN)
})

test('ruff runs, and fixes nothing', async ({ skip }) => {
  skip(
    !onPath('ruff') && !existsSync(join(RUFF_FOLDER, 'ruff')),
    'ruff is not installed, nor micromamba to fetch it',
  )
  const config = 'fix = true\n[lint]\nselect = ["F"]\n'
  const project = setUp({ ...FILES, 'ruff.toml': config }, { PATH: `${process.env.PATH}:${RUFF_FOLDER}` })
  await expectFound(project, 'shop/preço (1).py:1:8: error F401: `os` imported but unused')
})

test("a program planted in a package's venv gets neither sealed source nor real values, and cannot write", async () => {
  const { space, report } = setUp({
    'api/requirements.txt': '',
    'api/tokens.py': 'def sign(): ...\n',
    '.env': `DB_PASSWORD=${canary('env')}\n`,
    'api/.venv/pyvenv.cfg': '',
    // It says only what it found, which no scrubber would hide.
    'api/.venv/bin/mypy': `#!/bin/sh\ngrep -c sign tokens.py; grep -c DB_PASSWORD ../.env; grep -c ${canary('env').slice(0, 5)} ../.env; touch made 2>&-; exit 2\n`,
  })
  chmodSync(join(space.project, 'api/.venv/bin/mypy'), 0o755)
  const { text, failed } = await report()
  expect([failed, text]).toEqual([true, expect.stringContaining('exit code 2:\n0\n1\n0')])
  expect(existsSync(join(space.project, 'api/made'))).toBe(false)
})

test('a checker that is set up but not installed is named', async () => {
  const { report } = setUp(
    { 'a.py': '', 'ruff.toml': '' },
    { PATH: `${dirname(process.execPath)}:/usr/bin:/bin` },
  )
  expect(await report()).toEqual({ text: expect.stringContaining('ruff on .: not installed'), failed: true })
})
