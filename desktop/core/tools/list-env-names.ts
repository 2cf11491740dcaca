import * as z from 'zod'
import { defineTool } from './tool.ts'

const MAX_FILES = 20
const MAX_NAMES = 500

export const listEnvNamesTool = defineTool({
  name: 'list_env_names',
  description:
    'List the variable names in .env and the other dotenv files, templates included. It never shows values. ' +
    'Commands get the real value of a public name, and a stand-in for a secret one.',
  schema: z.object({}),
  uses: ['files', 'secrets'],
  effects: () => [],
  async run(_args, { files, secrets }) {
    const others = (await files.current()).filter(
      ({ path, kind, aliasOf }) =>
        (kind === 'dotenv' || kind === 'template') &&
        path !== '.env' &&
        !aliasOf &&
        !path.includes('node_modules/'),
    )
    const sections = [{ path: '.env', kind: 'dotenv' }, ...others.slice(0, MAX_FILES)].map(
      ({ path, kind }) => {
        const variables = secrets.variables(path)
        if (!variables.length) return `${path}: no names`
        const lines = variables
          .slice(0, MAX_NAMES)
          .map(({ name, state }) => (kind === 'template' ? name : `${name} (${state})`))
        if (variables.length > MAX_NAMES) lines.push(`… and ${variables.length - MAX_NAMES} more`)
        return `${path}${kind === 'template' ? ' (a template)' : ''}:\n${lines.join('\n')}`
      },
    )
    if (others.length > MAX_FILES) sections.push(`… and ${others.length - MAX_FILES} more files`)
    return { text: sections.join('\n\n') }
  },
})
