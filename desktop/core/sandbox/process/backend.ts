import type { Host } from '../../base/host.ts'
import { findTrustedProgram } from '../../base/programs.ts'
import type { Invocation, Plan } from '../plan.ts'
import { bubblewrap } from './bubblewrap.ts'

export interface Backend {
  /** Whether a file can be shown in place of another. Where it cannot, stand-ins travel as variables. */
  replaces: boolean
  /** The script of the mount helper. Without one, covers go in as arguments, and a change ends the command. */
  helper?: string
  confine(plan: Plan): Invocation
}

/** Confines a call of Cofre's own, without first trying whether the sandbox works. */
export async function confineOwn(host: Host, plan: Plan): Promise<Invocation | undefined> {
  if (process.platform === 'darwin') return (await import('./seatbelt.ts')).seatbelt(plan)
  const program = findTrustedProgram(host, 'bwrap', plan.cwd)
  return program ? bubblewrap(program, plan) : undefined
}
