import { Option, type Command } from 'commander'
import { EnvName } from '../../../shared-schema/credentials.ts'
import { CofreError } from '../../core/base/errors.ts'
import { action } from '../context.ts'

interface SetFlags {
  public?: boolean
  secret?: boolean
  untrack?: boolean
  force?: boolean
}

const WAYS_OUT: Record<string, string> = {
  'env-tracked': 'Add --untrack to have Cofre do that.',
  swapped: 'Add --force to save it anyway.',
  browser: 'Add --force to save it anyway.',
}

export function addEnvCommands(program: Command): void {
  const env = program.command('env').description('set and list the variables in the project’s .env')

  env
    .command('set')
    .description('save a value from standard input (hidden on a terminal; one final newline is dropped)')
    .argument('<name>', 'the variable: capital letters, digits and _')
    .addOption(new Option('--public', 'let commands and the model see the value').conflicts('secret'))
    .option('--secret', 'hide the value even under a public name, such as VITE_…')
    .option('--untrack', 'if git tracks .env, take it out of the index first')
    .option('--force', 'save a key that looks swapped or would ship to the browser, or blank a value')
    .action(
      action(async ({ project }, name: string, flags: SetFlags, command: Command) => {
        // The argument is not repeated: it may be `NAME=value`.
        if (!EnvName.safeParse(name).success) {
          command.error(
            'cofre: not a valid name. A name has only capital letters, digits and _, and starts with no digit. The value goes on standard input.',
          )
        }
        const editor = await project().secrets.editor()
        const { readValue } = await import('../ask.ts')
        const value = await readValue(name)
        // A command that fails in a pipe gives nothing, and `.env` has no undo.
        if (!value && !flags.force && (await project().secrets.names()).includes(name)) {
          command.error(`cofre: the value is empty, and ${name} has one. Add --force to blank it.`)
        }
        const mark = flags.public ? 'public' : flags.secret ? 'secret' : undefined
        const warnings = await editor.set(name, value, { ...flags, mark }).catch((error: unknown) => {
          const wayOut = error instanceof CofreError && WAYS_OUT[error.code ?? '']
          throw wayOut ? new Error(`${error.message} ${wayOut}`) : error
        })
        console.log(`${name}: written`)
        if (!value) console.error(`warning: the value of ${name} is empty.`)
        for (const { en } of warnings) console.error(`warning: ${en}`)
      }),
    )

  env
    .command('list')
    .description('print the names in .env, one a line')
    .action(
      action(async ({ project }) => {
        for (const { name } of project().secrets.variables()) console.log(name)
      }),
    )
}
