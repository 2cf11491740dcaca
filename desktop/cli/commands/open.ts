import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { parse } from 'node:path'
import { type Command, InvalidArgumentError } from 'commander'
import { packageRoot } from '../../core/base/installation.ts'
import { rememberProject } from '../../core/base/recent-projects.ts'
import type { Cofre } from '../../core/cofre.ts'
import { action } from '../context.ts'
import { openInBrowser } from '../open-in-browser.ts'

interface Options {
  browser?: boolean
  port?: number
  project?: string
}

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('That is not a port.')
  return Number(text)
}

async function serve(
  cofre: Cofre,
  initialFolder: string | undefined,
  { port, browser }: Options,
): Promise<never> {
  const { serveOnLoopback } = await import('../../api/loopback.ts')
  const loopback = await serveOnLoopback(cofre, { initialFolder, port })
  const link = loopback.newLink()
  console.log(link)
  console.error('Cofre is running. The link works once: press Enter for another, or Ctrl+C to quit.')
  // The page does this too, and reports a failure, but the link may be opened much later.
  if (initialFolder)
    void cofre
      .project(initialFolder)
      .secrets.names()
      .then((names) => cofre.platform.local.startFor(names))
      .catch(() => {})
  const { createInterface } = await import('node:readline')
  createInterface({ input: process.stdin, terminal: false }).on('line', () => console.log(loopback.newLink()))
  if (!browser && process.stdout.isTTY) await openInBrowser(cofre.host, link)
  return new Promise(() => {})
}

export function addOpenCommand(program: Command): void {
  program
    .argument('[dir]', 'the project to open in the app')
    .option('--browser', 'serve the app on this computer only, and print its link')
    .option('--port <port>', 'with --browser: the port (default: any free one)', parsePort)
    .action(
      action(async ({ cofre }, dir: string | undefined, options: Options) => {
        if (dir && !existsSync(dir))
          program.error(`error: '${dir}' is neither a command nor a folder. See cofre --help.`)
        const folder = dir ?? options.project ?? defaultFolder()
        const root = folder && cofre.project(folder).root
        if (root) rememberProject(cofre.host, root)
        if (!options.browser && (await (await import('../window.ts')).openWindow(cofre.host, root))) return
        await serve(cofre, root, options)
      }),
    )
}

/** The current folder, unless that is only where a terminal or `npm start` happens to begin. */
function defaultFolder(): string | undefined {
  const here = process.cwd()
  return [homedir(), packageRoot, parse(here).root].includes(here) ? undefined : here
}
