import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { CofreError } from '../../base/errors.ts'
import { ancestors, readManifest } from '../../files/manifest.ts'

const SCRIPTS = ['dev', 'develop', 'start:dev', 'serve', 'start']

const LOCK_FILES = {
  'pnpm-lock.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
}

/** A package of a monorepo has its lock file further up. */
function packageManager(root: string, declared: string): string {
  const locked = ancestors(root)
    .flatMap((folder) => Object.entries(LOCK_FILES).filter(([file]) => existsSync(join(folder, file))))
    .at(0)
  return /^(npm|pnpm|yarn|bun)@/.exec(declared)?.[1] ?? locked?.[1] ?? 'npm'
}

/** The command line that starts the project's dev server. */
export function findDevCommand(root: string): string {
  const manifest = readManifest(root)
  const script = SCRIPTS.find((name) => manifest?.scripts[name])
  if (manifest && script) return `${packageManager(root, manifest.packageManager)} run ${script}`
  throw new CofreError(
    {
      en: 'The project has no package.json with a dev, serve or start script. Add one, or have the agent start the server with a command.',
      pt: 'O projeto não tem um package.json com um script dev, serve ou start. Adicione um, ou peça ao agente que inicie o servidor com um comando.',
    },
    { kind: 'not-found' },
  )
}

/** The project's own command, if it has one and that is not `command`. */
export function otherDevCommand(root: string, command: string): string | undefined {
  try {
    const own = findDevCommand(root)
    return own === command ? undefined : own
  } catch {
    return undefined
  }
}
