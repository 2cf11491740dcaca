import { steersPrograms } from '../values/names.ts'
import { loadedValues } from './loaders.ts'

/**
 * An environment with the real values of `.env` and `.env.local` added, for a command that the user runs.
 * As with a loader, what is set already wins. `PATH` and the like stay out: they would change what the command is.
 */
export function withDotenv(root: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const base = loadedValues(root, '.env', env)
  const local = loadedValues(root, '.env.local', { ...Object.fromEntries(base), ...env })
  const added = [...base, ...local].filter(([name]) => !steersPrograms(name.toUpperCase()))
  return { ...Object.fromEntries(added), ...env }
}
