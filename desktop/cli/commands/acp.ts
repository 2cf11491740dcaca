import type { Command } from 'commander'
import { action } from '../context.ts'

export function addAcpCommand(program: Command): void {
  program
    .command('acp')
    .description('let an editor drive Cofre, over the Agent Client Protocol on standard input and output')
    .action(action(async ({ cofre }) => (await import('../acp/agent.ts')).serveAcp(cofre)))
}
