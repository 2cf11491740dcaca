import { join } from 'node:path'
import { namesIn } from '../../base/folders.ts'
import { splitFrontMatter } from './front-matter.ts'
import { type Reader, readInstructions } from './read.ts'

const FOLDERS = ['.agents/skills', '.claude/skills']
const MAX_SKILLS = 100
const MAX_LIST_CHARS = 16_000

interface Skill {
  name: string
  description: string
  path: string
  body: string
}

/** The project's `SKILL.md` folders. Of two with one name, the first folder's counts. */
export async function findSkills(reader: Reader): Promise<Skill[]> {
  const skills = new Map<string, Skill>()
  for (const folder of FOLDERS) {
    for (const name of namesIn(join(reader.root, folder)).sort().slice(0, MAX_SKILLS)) {
      const path = join(folder, name, 'SKILL.md')
      const text = skills.has(name) ? '' : await readInstructions(reader, path)
      if (text) skills.set(name, { name, path, ...(await splitFrontMatter(text)) })
    }
  }
  return [...skills.values()]
}

/** For the system prompt: descriptions only, so that a skill costs its length only when it is used. */
export function listSkills(skills: Skill[]): string | undefined {
  if (!skills.length) return undefined
  const share = Math.floor(MAX_LIST_CHARS / skills.length)
  const lines = skills.map(({ path, description }) => `- ${path}: ${description.slice(0, share)}`)
  return `# Skills\nWhen a task fits one of these, read its file first and follow it. Paths in it are relative to its folder.\n${lines.join('\n')}`
}
