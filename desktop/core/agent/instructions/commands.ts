import { join } from 'node:path'
import { namesIn } from '../../base/folders.ts'
import { readText } from '../../files/text-file.ts'
import { splitFrontMatter } from './front-matter.ts'
import { truncated, type Reader, readInstructions } from './read.ts'
import { findSkills } from './skills.ts'

const FOLDERS = ['.agents/commands', '.claude/commands']
const MAX_COMMANDS = 200
/** Cofre's own, which no file replaces. */
const BUILT_IN = ['te2e', 'auth', 'credentials', 'undo', 'compact', 'export']

interface SlashCommand {
  name: string
  description: string
  body: string
}

/** A file in the user's own commands folder. It is outside the project, but must be open by its name. */
async function readFromHome({ permissions, secrets }: Reader, path: string): Promise<string> {
  const target = (await permissions.paths()).classify(path)
  if (target.class !== 'open' || !target.stats?.isFile()) return ''
  return truncated(secrets.scrubber.scrub(readText(target).text), path)
}

/** The Markdown commands of the project and of the home folder, then the skills. The first of a name counts. */
export async function findCommands(reader: Reader): Promise<SlashCommand[]> {
  await reader.secrets.refresh()
  const { home } = (await reader.permissions.paths()).folders
  const commands = new Map<string, SlashCommand>()
  for (const [base, read] of [
    [reader.root, readInstructions],
    [home, readFromHome],
  ] as const) {
    for (const folder of FOLDERS.map((name) => join(base, name))) {
      for (const file of namesIn(folder).sort().slice(0, MAX_COMMANDS)) {
        const name = /^([\w-]+)\.md$/.exec(file)?.[1]
        if (!name || commands.has(name)) continue
        const text = await read(reader, join(folder, file)).catch(() => '')
        if (text) commands.set(name, { name, ...(await splitFrontMatter(text)) })
      }
    }
  }
  for (const { name, description, path, body } of await findSkills(reader)) {
    if (!commands.has(name))
      commands.set(name, { name, description, body: `Follow the skill in ${path}:\n\n${body}` })
  }
  return [...commands.values()].filter(({ name }) => !BUILT_IN.includes(name))
}

/** What `/name arguments` stands for, if that is one of the user's commands. Nothing in it is run. */
export async function expandCustomCommand(reader: Reader, message: string): Promise<string | undefined> {
  const [, name, given = ''] = /^\/([\w-]+)(?:\s+(.*))?$/s.exec(message) ?? []
  const command = name && (await findCommands(reader)).find((candidate) => candidate.name === name)
  if (!command) return undefined
  const words = [...given.matchAll(/"([^"]*)"|(\S+)/g)].map(([, quoted, bare]) => quoted ?? bare)
  const filled = command.body.replace(/\$ARGUMENTS\b|\$([1-9])(?![\d]|[.,]\d)/g, (whole, position?: string) =>
    position ? (words[Number(position) - 1] ?? whole) : given,
  )
  return filled === command.body && given ? `${filled}\n\n${given}` : filled
}
