import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** A git project with dotenv files. Dependencies come ten files to a folder, 1% with a sealed-looking name. */
export function makeProject(
  folder,
  { sources = 40, dependencies = 0, secrets = 10, sealed = 0, dotenvFiles = 1 } = {},
) {
  const put = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text)
  }
  put('package.json', '{"name":"shop"}\n')
  put('.gitignore', 'node_modules\n.env\nout\n')
  for (let file = 0; file < dotenvFiles; file++) {
    const lines = Array.from(
      { length: secrets },
      (_, n) => `SERVICE_${n}_SECRET=${randomBytes(16).toString('hex')}\n`,
    )
    put(file ? `apps/a${file}/.env` : '.env', lines.join(''))
  }
  for (let n = 0; n < sources; n++)
    put(sourcePath(n), `// source-${n}-here\n${'export const price = 1\n'.repeat(20)}`)
  // Among other source, so that no folder can be covered whole.
  for (let n = 0; n < sealed; n++) put(sourcePath(n * 4).replace('file', 'token'), 'export const size = 1\n')
  for (let n = 0; n < dependencies; n++) {
    put(
      `node_modules/p${Math.floor(n / 50)}/d${Math.floor(n / 10) % 5}/${n % 100 ? 'f' : 'token'}${n}.js`,
      '',
    )
  }
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], {
      cwd: folder,
    })
  git('init', '-q', '-b', 'main')
  git('add', '-A')
  git('commit', '-qm', 'Start')
  return folder
}

export const sourcePath = (n) => `src/m${Math.floor(n / 20)}/file${n}.js`
