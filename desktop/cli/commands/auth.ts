import type { Command } from 'commander'
import { action } from '../context.ts'
import { showProgress } from '../progress.ts'

export function addAuthCommands(program: Command): void {
  program
    .command('auth')
    .description('Firebase sign-in for the project')
    .command('setup')
    .description('get the project a tenant, and write its public values to .env')
    .option('--yes', 'replace Firebase values that .env already sets to something else')
    .option('--own-tenant', 'give a copied folder a new tenant, in place of the one that it shares')
    .action(
      action(async ({ cofre, project }, options: { yes?: boolean; ownTenant?: boolean }) => {
        showProgress(cofre)
        const { provisionAuth } = await import('../../core/platform/provision.ts')
        const result = await provisionAuth(project(), {
          mayReplace: (names) => options.yes || confirm(names),
          ownTenant: options.ownTenant,
        })
        if (!result.saved) {
          throw new Error(`${alreadySet(result.conflicts)} It is unchanged; --yes replaces them.`)
        }
        for (const name of result.names) console.log(`${name}: written`)
        for (const warning of result.warnings) console.error(warning.en)
        if (result.local) {
          console.error(
            'This tenant is on the local platform: sign-in works while Cofre or `cofre platform` runs.',
          )
        }
      }),
    )
}

const alreadySet = (names: string[]): string => `.env already has other values for ${names.join(', ')}.`

async function confirm(names: string[]): Promise<boolean> {
  if (!process.stdin.isTTY) return false
  const { askYesNo } = await import('../ask.ts')
  return askYesNo(`${alreadySet(names)} There is no undo. Replace them?`)
}
