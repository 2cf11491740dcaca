import type { Command } from 'commander'
import { describeHost } from '../../../shared-schema/loan-text.ts'
import { type Loan, LoanName } from '../../../shared-schema/loans.ts'
import { action, type CommandContext, misuse } from '../context.ts'

/** What is turned down is never repeated: it may be `NAME=value`, or the value itself. */
async function checked({ project }: CommandContext, name: string): Promise<string> {
  const { secrets } = project()
  await secrets.refresh()
  if (LoanName.safeParse(name).success && !secrets.scrubber.find(name).length) return name
  throw misuse('not a valid name. Give the name of a variable in .env, without its value.')
}

const describe = (loan: Loan) =>
  `${loan.name}${loan.file === '.env' ? '' : ` (${loan.file})`}: lent to ${describeHost(loan).en}`

async function lend(context: CommandContext, name: string, { host }: { host?: string }): Promise<void> {
  const loans = await context.project().broker.lend({ name: await checked(context, name), host })
  for (const loan of loans) console.log(describe(loan))
  console.error(`The agent can do there all that ${name} can, until \`cofre env revoke ${name}\`.`)
}

async function revoke(context: CommandContext, name: string): Promise<void> {
  // Revoking comes first, so that nothing that is wrong with the project can stand in its way.
  if (context.project().broker.revoke(name)) return console.log(`${name}: revoked`)
  throw new Error(`${await checked(context, name)} is not lent. "cofre env loans" prints what is.`)
}

export function addLoanCommands(env: Command): void {
  env
    .command('lend')
    .description('let the agent’s commands use a secret with its own host, without seeing it')
    .argument('<name>', 'the variable')
    .option('--host <host[:port]>', 'the host of a key that Cofre does not know')
    .action(action(lend))

  env
    .command('revoke')
    .description('end a loan, and close its open connections')
    .argument('<name>', 'the variable')
    .action(action(revoke))

  env
    .command('loans')
    .description('print what is lent, one a line')
    .action(
      action(async ({ project }) => {
        for (const loan of await project().broker.list()) {
          console.log(describe(loan) + (loan.sessionId ? ', for one session' : ''))
        }
      }),
    )
}
