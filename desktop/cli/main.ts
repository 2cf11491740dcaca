import { Command, CommanderError, Help } from 'commander'
import { CofreError, messageOf } from '../core/base/errors.ts'
import { version } from '../core/base/installation.ts'
import { addAccountCommands } from './commands/account.ts'
import { addAcpCommand } from './commands/acp.ts'
import { addAdminCommands } from './commands/admin.ts'
import { addAuthCommands } from './commands/auth.ts'
import { addCheckCommands } from './commands/check.ts'
import { addDoctorCommands } from './commands/doctor.ts'
import { addEnvCommands } from './commands/env.ts'
import { addExportCommand } from './commands/export.ts'
import { addMcpCommands } from './commands/mcp.ts'
import { addOpenCommand } from './commands/open.ts'
import { addPlatformCommands } from './commands/platform.ts'
import { addRunCommand } from './commands/run.ts'

const program: Command = new Command('cofre')
  .description('A coding agent that is safe to leave next to real credentials.')
  .version(version)
  .option('--project <dir>', 'the project folder (default: the current one)')
  .configureHelp({
    showGlobalOptions: true,
    // The program's other options are for opening the app alone.
    visibleGlobalOptions(command) {
      const all = Help.prototype.visibleGlobalOptions.call(this, command)
      return all.filter((option) => option.long === '--project' || !program.options.includes(option))
    },
  })
  .exitOverride()

addOpenCommand(program)
addRunCommand(program)
addExportCommand(program)
addEnvCommands(program)
addAuthCommands(program)
addMcpCommands(program)
addAcpCommand(program)
addCheckCommands(program)
addAccountCommands(program)
addAdminCommands(program)
addPlatformCommands(program)
addDoctorCommands(program)

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    // Commander has printed the message already.
    process.exitCode = error.exitCode === 0 ? 0 : 2
  } else {
    console.error(`cofre: ${messageOf(error)}`)
    process.exitCode = error instanceof CofreError && error.kind === 'invalid' ? 2 : 1
  }
})
