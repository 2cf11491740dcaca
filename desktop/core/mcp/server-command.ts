import type { StdioServer } from '../../../shared-schema/mcp.ts'
import { quote } from '../base/quote.ts'

/** One word for the sandbox's shell, which fills in `${NAME}` and `${NAME:-default}`, and nothing else. */
const withVariables = (text: string): string =>
  text.replace(
    /\$\{([A-Za-z_]\w*)(?::-([\w ./:@=,+-]*))?\}|[^$]+|\$/g,
    (piece, name?: string, fallback = '') => (name ? `"\${${name}:-${fallback}}"` : quote(piece)),
  ) || "''"

/** The line that starts a server in the sandbox, with its own variables. */
export function serverCommand({ command, env }: StdioServer): string {
  const own = Object.entries(env).map(([name, value]) => `export ${name}=${withVariables(value)}\n`)
  return `${own.join('')}exec -- ${command.map(withVariables).join(' ')}`
}
