import { existsSync } from 'node:fs'
import { type Command, Option } from 'commander'
import { action } from '../context.ts'

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description("print a session, scrubbed again with today's values")
    .argument('<id>', 'the session')
    .addOption(new Option('--format <format>', 'Markdown or JSON').choices(['md', 'json']).default('md'))
    .action(
      action(async ({ cofre, project }, id: string, { format }: { format: 'md' | 'json' }) => {
        const { findSession } = await import('../../core/sessions/export.ts')
        const { exportSession } = await import('../../core/reports.ts')
        const { dir, root } = findSession(cofre.host, id)
        // A session's own project knows its secrets. If that folder has moved, `--project` names it.
        const owner = root && existsSync(root) ? cofre.project(root) : project()
        process.stdout.write(await exportSession(owner, { id, dir }, format))
      }),
    )
}
