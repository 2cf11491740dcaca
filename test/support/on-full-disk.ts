// Run with the project on a small disk of its own: fills it, tries each write, and prints what is left.
import { linkSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { Cofre } from './load-core.js'

// Imported late, so that it comes from the compile cache too.
const { toolsOf } = await import('./file-tools.ts')

const { files, links, tools = [], values = [], freeBytes } = JSON.parse(readFileSync(0, 'utf8'))
for (const [path, text] of Object.entries(files)) writeFileSync(path, text)
for (const [path, target] of Object.entries(links)) linkSync(target, path)
writeFileSync('spare', Buffer.alloc(freeBytes))
try {
  writeFileSync('filler', Buffer.alloc(2 ** 20))
} catch (error) {
  if (error.code !== 'ENOSPC') throw error
}
rmSync('spare')

const cofre = new Cofre(process.env)
const { call, project } = toolsOf({ open: () => ({ project: cofre.project('.') }) })
const editor = await project.secrets.editor()
const messages = []
for (const [name, args] of tools) messages.push((await call(name, args)).text)
for (const [name, value] of values) messages.push(await editor.set(name, value, {}).catch(String))
await cofre.close()

const left = readdirSync('.').filter((name) => name !== 'filler')
console.log(
  JSON.stringify({
    messages,
    files: Object.fromEntries(left.map((name) => [name, readFileSync(name, 'utf8')])),
  }),
)
