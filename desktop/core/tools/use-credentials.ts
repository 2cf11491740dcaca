import * as z from 'zod'
import { describeHost } from '../../../shared-schema/loan-text.ts'
import { type Loan, LoanName } from '../../../shared-schema/loans.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { Broker } from '../broker/broker.ts'
import { defineTool } from './tool.ts'

const HOW =
  'Commands and the dev server now reach those hosts with the values in the dotenv files, so run the code as it is. ' +
  'A command line can also say $NAME. The values stay stand-ins, and a database URL changes with each command, so never copy one.'

/** Throws if none of the names can be lent, so that the user is not asked about nothing. */
async function propose(broker: Broker, names: string[]) {
  const proposals = await broker.propose(names)
  const loans = proposals.flatMap((proposal) => proposal.loans)
  const problems = proposals.flatMap(({ problem }) => problem?.message ?? [])
  if (!loans.length) throw new Error(`Nothing was lent. ${problems.join('\n')}`)
  return { loans, problems }
}

function describe(loans: Loan[], language: keyof Localized): string[] {
  return loans.map((loan) => {
    const file = loan.file === '.env' ? '' : ` (${loan.file})`
    return `${loan.name}${file} → ${describeHost(loan)[language]}`
  })
}

export const useCredentialsTool = defineTool({
  name: 'use_credentials',
  description:
    'Ask the user to lend secrets from the dotenv files for this session, so that commands and the dev server can ' +
    'reach the real database (Postgres, Redis, MySQL) or HTTPS API. You still see only stand-ins: Cofre puts each ' +
    'real value in on the way to its own host. Name all that the task needs in one call.',
  schema: z.object({ names: z.array(LoanName).min(1).max(30) }),
  uses: ['broker', 'workbench'],
  async effects({ names }, { broker }) {
    const { loans } = await propose(broker, names)
    return [
      {
        kind: 'action',
        verdict: 'forced',
        summary: {
          en: `Lend for this session: ${describe(loans, 'en').join('; ')}`,
          pt: `Emprestar nesta sessão: ${describe(loans, 'pt').join('; ')}`,
        },
        reason: {
          en: 'The agent does not see the values, but can do there all that they can: read, change and delete data. A database superuser can also read files as its server does.',
          pt: 'O agente não vê os valores, mas pode fazer lá tudo o que eles permitem: ler, alterar e excluir dados. Um superusuário do banco também pode ler arquivos como o servidor.',
        },
      },
    ]
  },
  async run({ names }, { broker, workbench, session, signal }) {
    const { loans, problems } = await propose(broker, names)
    broker.grant(loans, session.id)
    const server = await workbench.followLoans(signal)
    const lines = [
      `Lent for this session:\n${describe(loans, 'en').join('\n')}`,
      HOW,
      ...(server?.url && server.values === 'stand-ins'
        ? [`The dev server has the loans too, at ${server.url}`]
        : []),
      ...problems,
    ]
    return { text: lines.join('\n\n') }
  },
})
