import * as z from 'zod'
import { defineTool } from './tool.ts'

const MAX_FILES = 20
const MAX_NAMES = 500

function section(title: string, lines: string[]): string {
  const more = lines.length > MAX_NAMES ? [`… and ${lines.length - MAX_NAMES} more`] : []
  return [`${title}:`, ...lines.slice(0, MAX_NAMES), ...more].join('\n')
}

export const listEnvNamesTool = defineTool({
  name: 'list_env_names',
  description:
    'List the variable names in .env and the other dotenv files, and the names in .env.example that are not set yet. ' +
    'It never shows values. Commands get the real value of a public name, and a stand-in for a secret one.',
  schema: z.object({}),
  uses: ['secrets', 'broker'],
  effects: () => [],
  async run(_args, { secrets, broker, session }) {
    const loans = await broker.list(session.id)
    const files = await secrets.dotenvFiles()
    const sections = files.slice(0, MAX_FILES).flatMap(({ path, variables, template }) => {
      const lines = variables.map(({ name, state }) => {
        const loan = loans.find((one) => one.name === name && one.file === path)
        return `${name} (${state}${loan ? `, lent to ${loan.host}` : ''})`
      })
      const own = lines.length ? section(path, lines) : `${path}: no names`
      if (!template) return [own]
      const title = `${template.path} (a template)`
      return [
        own,
        template.unset.length ? section(`${title}, not set yet`, template.unset) : `${title}: all set`,
      ]
    })
    if (files.length > MAX_FILES) sections.push(`… and ${files.length - MAX_FILES} more files`)
    return { text: sections.join('\n\n') }
  },
})
