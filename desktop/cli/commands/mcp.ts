import type { Command } from 'commander'
import type * as z from 'zod'
import { McpToken, RemoteServer, StdioServer } from '../../../shared-schema/mcp.ts'
import { describeIssues } from '../../core/base/errors.ts'
import type { Project } from '../../core/project.ts'
import { askYesNo, readValue } from '../ask.ts'
import { action, misuse } from '../context.ts'
import { openInBrowser } from '../open-in-browser.ts'
import { visible } from '../visible.ts'

interface AddOptions {
  url?: string
  header?: string
  clientId?: string
  env: string[]
}

function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value)
  if (!parsed.success) throw misuse(describeIssues(parsed.error))
  return parsed.data
}

function serverFrom(name: string, command: string[], { url, header, clientId, env }: AddOptions) {
  if (Boolean(url) === command.length > 0) throw misuse('Give either a command after --, or --url.')
  if (url ? env.length : header || clientId)
    throw misuse('--env is for a command; --header and --client-id are for --url.')
  if (url) return checked(RemoteServer, { name, url, header, clientId })
  const pairs = env.map((pair) => /^([^=]*)=(.*)$/s.exec(pair)?.slice(1) ?? [pair, `\${${pair}}`])
  return checked(StdioServer, { name, command, env: Object.fromEntries(pairs) })
}

const offersOf = async (project: Project) =>
  (await import('../../core/mcp/offers.ts')).listOffers(project, project.mcp)

async function list(project: Project): Promise<void> {
  const servers = await project.mcp.statuses()
  for (const { name, target } of servers) console.log(visible(`${name}\t${target}`))
  if (!servers.length) console.error('This project has no MCP servers.')
  for (const { name, problem } of await offersOf(project)) {
    console.error(
      visible(`.mcp.json offers ${name}. ${problem?.en ?? `To add it: cofre mcp import ${name}`}`),
    )
  }
}

async function importServer(project: Project, name: string, yes: boolean | undefined): Promise<void> {
  const offer = (await offersOf(project)).find((candidate) => candidate.name === name)
  if (!offer) throw new Error(`.mcp.json offers no server called ${name} that is not added yet.`)
  if (offer.problem) throw new Error(offer.problem.en)
  console.error(visible([`${name}: ${offer.target}`, ...offer.notes.map(({ en }) => en)].join('\n')))
  if (!yes && !(await askYesNo('Add it?'))) throw new Error('Nothing was added.')
  await (await import('../../core/mcp/offers.ts')).importOffer(project, project.mcp, offer.id)
  console.log(`${name}: added`)
}

async function logIn(
  project: Project,
  name: string,
  options: { token?: boolean; clientSecret?: boolean },
): Promise<void> {
  const server = project.mcp.remote(name)
  if (options.token) {
    await project.mcp.setToken(name, checked(McpToken, await readValue('the token')))
    return console.log(`${name}: token stored`)
  }
  if (options.clientSecret) {
    await (
      await project.mcp.credentials(server)
    ).set('client secret', checked(McpToken, await readValue('the client secret')))
  }
  const { url, done } = await (await import('../../core/mcp/sign-in.ts')).signIn(project, project.mcp, name)
  console.error('Sign in on this page:')
  console.log(url)
  if (process.stdout.isTTY) await openInBrowser(project.host, url)
  await done
  console.log(`${name}: signed in`)
}

export function addMcpCommands(program: Command): void {
  const mcp = program.command('mcp').description("this project's MCP servers")
  mcp
    .command('add')
    .description('add a server that runs in the sandbox (NAME -- COMMAND…), or a remote one (NAME --url URL)')
    .argument('<name>')
    .argument('[command...]')
    .option('--url <url>', 'the address of a Streamable HTTP server')
    .option('--header <name>', 'with --url: the header for its token (default: Authorization: Bearer)')
    .option('--client-id <id>', 'with --url: an OAuth client that you registered')
    .option(
      '--env <name=value>',
      'a variable for the command; ${NAME} comes from .env',
      (pair, all: string[]) => [...all, pair],
      [],
    )
    .action(
      action(async ({ project }, name: string, command: string[], options: AddOptions) => {
        await project().mcp.add(serverFrom(name, command, options))
        console.log(`${name}: added`)
      }),
    )
  mcp
    .command('list')
    .description('list the servers, and those that .mcp.json offers')
    .action(action(({ project }) => list(project())))
  mcp
    .command('remove')
    .description('remove a server, with its token and its "always allow" grants')
    .argument('<name>')
    .action(
      action(async ({ project }, name: string) => {
        await project().mcp.remove(name)
        console.log(`${name}: removed`)
      }),
    )
  mcp
    .command('import')
    .description("add a server from the project's .mcp.json")
    .argument('<name>')
    .option('--yes', 'do not ask first')
    .action(
      action(({ project }, name: string, { yes }: { yes?: boolean }) => importServer(project(), name, yes)),
    )
  mcp
    .command('login')
    .description('sign in to a remote server with OAuth')
    .argument('<name>')
    .option('--token', 'store a token instead, read from the terminal or standard input')
    .option('--client-secret', "first read the OAuth client's secret in the same way")
    .action(action(({ project }, name: string, options: object) => logIn(project(), name, options)))
}
