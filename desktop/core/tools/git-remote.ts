import * as z from 'zod'
import { messageOf } from '../base/errors.ts'
import { quote } from '../base/quote.ts'
import type { Connection } from '../git/remote/connection.ts'
import { Declined, Refused } from '../permissions/gate.ts'
import { withoutLogins } from '../secrets/remove-logins.ts'
import { defineTool, type RunContext } from './tool.ts'

type Context = RunContext<'host' | 'place' | 'permissions'>

const Name = z
  .string()
  .regex(/^[^\s+:-][^\s:]{0,254}$/, 'Give a plain name, not an option, an address or a refspec')

/** The user's rules for the same git command apply. Gives whether one of them says always to ask. */
async function applyRules(
  action: string,
  { relay, branch, urls }: Connection,
  { host, permissions, require }: Context,
) {
  const command = `git ${action} ${[relay.remote, ...(branch ? [branch] : [])].map(quote).join(' ')}`
  const effect = { kind: 'command', command } as const
  const { verdict } = await permissions.judge([effect])
  // The gate refuses it, in the words that it has for the user and for the model.
  if (verdict === 'deny') await require(effect)
  if (!host.settings.read().network && urls.some((url) => !url.startsWith('/'))) {
    throw new Refused({
      en: 'The user has switched the network off for the agent.',
      pt: 'O usuário desligou a rede para o agente.',
    })
  }
  return verdict === 'forced'
}

async function push(connection: Connection, context: Context): Promise<string> {
  const { pushBranch } = await import('../git/remote/push.ts')
  const { relay, branch, urls } = connection
  await applyRules('push', connection, context)
  return pushBranch(connection, ({ count, list }) => {
    const commits = `${count} commit${count === 1 ? '' : 's'}`
    return context.require({
      kind: 'action',
      verdict: 'forced',
      summary: {
        en: `Push ${branch} to ${relay.remote} (${commits})`,
        pt: `Enviar ${branch} para ${relay.remote} (${commits})`,
      },
      reason: {
        en: 'It publishes these commits with your own git login. No hook runs, and nothing is overwritten.',
        pt: 'Publica estes commits com o seu login do git. Nenhum hook é executado, e nada é sobrescrito.',
      },
      detail: [...urls.map(withoutLogins), list].join('\n').trim(),
    })
  })
}

async function fetch(connection: Connection, context: Context): Promise<string> {
  const { fetchRemote } = await import('../git/remote/fetch.ts')
  const { relay, urls } = connection
  await context.require({
    kind: 'action',
    verdict: (await applyRules('fetch', connection, context)) ? 'forced' : 'ask',
    summary: { en: `Fetch from ${relay.remote}`, pt: `Buscar de ${relay.remote}` },
    reason: {
      en: 'It downloads commits with your own git login, and changes none of your files or branches.',
      pt: 'Baixa commits com o seu login do git, sem alterar seus arquivos nem seus branches.',
    },
    detail: urls.map(withoutLogins).join('\n'),
  })
  return fetchRemote(connection)
}

export const gitRemoteTool = defineTool({
  name: 'git_remote',
  description:
    "Pushes a branch to, or fetches from, a remote that the user has set up, with the user's own login, which " +
    'commands do not have. A push goes to the branch of the same name and is never forced. To pull, fetch and ' +
    'then merge with run_command; after a first push, set the upstream with git branch -u.',
  schema: z.object({
    action: z.enum(['push', 'fetch']),
    remote: Name.optional().describe("Its name. Default: the branch's own, or origin"),
    branch: Name.optional().describe('Default: the current one for a push, all for a fetch'),
  }),
  uses: ['host', 'place', 'permissions'],
  // The prompt names the commits, and exactly those are pushed, so both happen in `run`.
  effects: () => [],

  async run(request, context) {
    const { withConnection } = await import('../git/remote/connection.ts')
    const act = request.action === 'push' ? push : fetch
    try {
      return { text: await withConnection(context, request, (each) => act(each, context)) }
    } catch (error) {
      if (error instanceof Refused || error instanceof Declined) throw error
      return { text: withoutLogins(messageOf(error)), failed: true }
    }
  },
})
