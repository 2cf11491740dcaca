import { type Command, Option } from 'commander'
import type { AccountState } from '../../../shared-schema/account.ts'
import type { Account } from '../../core/platform/account.ts'
import { action, misuse } from '../context.ts'

interface LoginOptions {
  url?: string
  email?: string
  signUp?: boolean
  resetPassword?: boolean
  resend?: boolean
  status?: boolean
}

const MODES = ['signUp', 'resetPassword', 'resend', 'status']
const LOCAL = 'Cofre is using the local platform, which needs no sign-in.'

export function addAccountCommands(program: Command): void {
  const login = program
    .command('login')
    .description('sign in to a deployed platform; the password is read from standard input')
    .option('--url <url>', 'use this deployed platform from now on')
    .option('--email <address>', 'the account (default: the first line of standard input)')
    .action(
      action(async ({ cofre: { platform } }, options: LoginOptions) => {
        if (options.url) await platform.connect(options.url)
        if (!platform.deployedUrl) return console.log(`${LOCAL} For a deployed one: cofre login --url URL`)
        // Before any question, so that nobody types a password for a platform that is not there.
        await (await platform.client()).config()
        console.log(await logIn(await platform.account(), options))
      }),
    )
  for (const mode of [
    new Option('--sign-up', 'make the account first'),
    new Option('--reset-password', 'send an e-mail for choosing a new password'),
    new Option('--resend', 'send the verification e-mail again'),
    new Option('--status', 'say who is signed in, and whether the address is verified'),
  ]) {
    login.addOption(mode.conflicts(MODES.filter((name) => name !== mode.attributeName())))
  }

  program
    .command('logout')
    .description('sign out of the deployed platform')
    .option('--disconnect', 'and go back to the local platform')
    .action(
      action(async ({ cofre: { platform } }, options: { disconnect?: boolean }) => {
        const url = platform.deployedUrl
        if (!url) return console.log(LOCAL)
        await (options.disconnect ? platform.disconnect() : (await platform.account()).signOut())
        console.log(`Signed out of ${url}.`)
      }),
    )
}

async function logIn(account: Account, options: LoginOptions): Promise<string> {
  if (options.status) return describe(await account.state())
  if (options.resend) {
    await account.sendVerification()
    return 'The verification e-mail was sent again.'
  }
  const email = (options.email ?? (await required('E-mail'))).trim()
  if (options.resetPassword) {
    await account.sendPasswordReset(email)
    return `If ${email} has an account, a link for choosing a new password is on its way.`
  }
  const password = await required('Password', true)
  await (options.signUp ? account.signUp({ email, password }) : account.signIn({ email, password }))
  return describe(await account.state())
}

async function required(label: string, hidden = false): Promise<string> {
  const { ask } = await import('../ask.ts')
  const answer = await ask(`${label}: `, { hidden })
  if (answer) return answer
  throw misuse(`No ${label.toLowerCase()} was given on standard input.`)
}

function describe({ email, verified, keptIn }: AccountState): string {
  const place =
    keptIn.place === 'system' ? 'the system’s key store' : `${keptIn.file}, which only you can read`
  const unverified = 'Verify the address by the link in your e-mail; `cofre login --resend` sends another.'
  return `Signed in as ${email}. The sign-in is kept in ${place}.${verified ? '' : `\n${unverified}`}`
}
