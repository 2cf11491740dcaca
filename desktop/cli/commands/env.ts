import { Option, type Command } from 'commander'
import { EnvName } from '../../../shared-schema/credentials.ts'
import { CofreError } from '../../core/base/errors.ts'
import { action, type CommandContext, misuse } from '../context.ts'
import { addLoanCommands } from './loans.ts'

interface SetFlags {
  file?: string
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

const fileOption = () => new Option('--file <path>', 'another dotenv file of the project, in place of .env')

async function open({ project }: CommandContext, given: string | undefined) {
  const { secrets } = project()
  const editor = await secrets.editor()
  const file = editor.choose(given)
  return { editor, file, variables: secrets.variables(file) }
}

/** A terminal hides what was pasted. A pipe's value is the program's own, and is saved exactly. */
async function confirmPaste(name: string, value: string): Promise<void> {
  const { isWrapped } = await import('../../core/secrets/card/wrapped.ts')
  if (isWrapped(name, value.trim()) !== 'surely') return
  const { askYesNo } = await import('../ask.ts')
  if (!(await askYesNo('That has a name before it or quotes around it. Save those as part of the value?')))
    throw new Error('Nothing was saved. Run it again, and paste the value alone.')
}

// A name that is turned down is never repeated: it may be `NAME=value`.
async function set(context: CommandContext, name: string, flags: SetFlags): Promise<void> {
  const { editor, variables } = await open(context, flags.file)
  const saved = variables.find((variable) => variable.name === name)
  if (!saved && !EnvName.safeParse(name).success) {
    throw misuse(
      'not a valid name. A new name has only capital letters, digits and _, and starts with no digit. The value goes on standard input.',
    )
  }
  const { readValue } = await import('../ask.ts')
  const value = await readValue(name)
  if (process.stdin.isTTY && !flags.force) await confirmPaste(name, value)
  // A command that fails in a pipe gives nothing, and `.env` has no undo.
  if (!value && !flags.force && saved && saved.state !== 'empty') {
    throw misuse(`the value is empty, and ${name} has one. Add --force to blank it.`)
  }
  const mark = flags.public ? 'public' : flags.secret ? 'secret' : undefined
  const warnings = await editor.set(name, value, { ...flags, mark }).catch((error: unknown) => {
    const wayOut = error instanceof CofreError && WAYS_OUT[error.code ?? '']
    throw wayOut ? new Error(`${error.message} ${wayOut}`) : error
  })
  console.log(`${name}: written`)
  if (!value) console.error(`warning: the value of ${name} is empty.`)
  for (const { en } of warnings) console.error(`warning: ${en}`)
  if (mark || !process.stderr.isTTY) return
  const { state } =
    (await open(context, flags.file)).variables.find((variable) => variable.name === name) ?? {}
  if (state === 'public')
    console.error('It is public: commands and the model may see it. --secret would hide it.')
}

async function remove(context: CommandContext, name: string, flags: { file?: string; yes?: boolean }) {
  const { editor, file, variables } = await open(context, flags.file)
  if (!variables.some((variable) => variable.name === name)) {
    throw new Error(`${file} has no such name. "cofre env list" prints its names.`)
  }
  const { askYesNo } = await import('../ask.ts')
  if (!flags.yes && !(await askYesNo(`Remove ${name} from ${file}? There is no undo.`))) {
    throw new Error(`Nothing was removed.${process.stdin.isTTY ? '' : ' Add --yes to remove it unasked.'}`)
  }
  const warnings = await editor.remove(name, file)
  context.project().broker.revoke(name)
  console.log(`${name}: removed`)
  for (const { en } of warnings) console.error(`warning: ${en}`)
}

export function addEnvCommands(program: Command): void {
  const env = program.command('env').description('manage the variables in the project’s .env')

  env
    .command('set')
    .description('save a value from standard input (hidden on a terminal; one final newline is dropped)')
    .argument('<name>', 'the variable: capital letters, digits and _, or any name that the file has')
    .addOption(fileOption())
    .addOption(new Option('--public', 'let commands and the model see the value').conflicts('secret'))
    .option('--secret', 'hide the value even if it looks like a setting')
    .option('--untrack', 'if git tracks the file, take it out of the index first')
    .option('--force', 'save a key that looks swapped or bound for the browser, or blank a value')
    .action(action(set))

  env
    .command('remove')
    .description('take a variable out of .env, after asking')
    .argument('<name>', 'the variable')
    .addOption(fileOption())
    .option('--yes', 'do not ask')
    .action(action(remove))

  env
    .command('list')
    .description('print the names in .env, one a line')
    .addOption(fileOption())
    .action(
      action(async (context, flags: { file?: string }) => {
        for (const { name } of (await open(context, flags.file)).variables) console.log(name)
      }),
    )

  addLoanCommands(env)
}
