import type { McpServer, StdioServer } from '../../../shared-schema/mcp.ts'
import { isLoopbackUrl } from '../base/address.ts'
import { CofreError } from '../base/errors.ts'
import { holdsSecret } from '../secrets/values/holds-secret.ts'
import { commandLine } from './names.ts'
import type { McpParts } from './parts.ts'

const refusal = (en: string, pt: string) => new CofreError({ en, pt }, { kind: 'invalid' })

function checkAddress({ secrets }: McpParts, url: URL): void {
  if ([...url.searchParams].some(([name, value]) => value && holdsSecret(secrets.scrubber, name, value))) {
    throw refusal(
      'The address holds a key, which the server could show the model. Leave it out, and give the server a token.',
      'O endereço contém uma chave, que o servidor poderia mostrar ao modelo. Remova-a e informe um token ao servidor.',
    )
  }
  if (url.username || url.password) {
    throw refusal(
      'The address holds a login. Leave it out, and give the server a token.',
      'O endereço contém um login. Remova-o e informe um token ao servidor.',
    )
  }
  if (url.protocol === 'http:' && !isLoopbackUrl(url)) {
    throw refusal(
      'A server on another computer needs https://, or its token would travel in clear.',
      'Um servidor em outro computador precisa de https://, ou o token trafegaria às claras.',
    )
  }
}

/** An argument as `[flag, value]`, from `--flag=value` or `--flag value`. The flag is empty if it has none. */
function withFlagName(word: string, at: number, command: string[]): [string, string] {
  const [, flag, value] = /^(--[\w-]+)=(.*)$/s.exec(word) ?? []
  if (flag && value !== undefined) return [flag, value]
  const before = command[at - 1] ?? ''
  return [before.startsWith('--') && !word.startsWith('-') ? before : '', word]
}

/** A server can tell the model its own arguments and environment, so they may hold no secret. */
async function checkCommand(
  { permissions, secrets }: McpParts,
  { command, env }: StdioServer,
): Promise<void> {
  const { verdict, reason } = await permissions.judge([{ kind: 'command', command: commandLine(command) }])
  if (verdict === 'deny') throw new CofreError(reason, { kind: 'conflict' })
  await secrets.refresh()
  const settings = [...Object.entries(env), ...command.map(withFlagName)]
  if (settings.some(([name, value]) => holdsSecret(secrets.scrubber, name, value))) {
    throw refusal(
      'This command holds a secret, which the server could show the model. Put the value in .env, lend it, and write ${NAME} in its place.',
      'Este comando contém um segredo, que o servidor poderia mostrar ao modelo. Ponha o valor no .env, empreste-o e escreva ${NOME} no lugar.',
    )
  }
}

/** Throws the reason why a server may not be added or started. */
export async function checkServer(parts: McpParts, server: McpServer): Promise<void> {
  return 'url' in server ? checkAddress(parts, new URL(server.url)) : checkCommand(parts, server)
}
