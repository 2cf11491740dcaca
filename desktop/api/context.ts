import { zValidator } from '@hono/zod-validator'
import type * as z from 'zod'
import { CofreError, describeIssues } from '../core/base/errors.ts'
import type { Cofre } from '../core/cofre.ts'
import type { Project } from '../core/project.ts'

/** What the mount that serves the API can do for it. */
export interface Shell {
  kind: 'electron' | 'browser'
  /** The project named on the command line. */
  initialFolder?: string
  /** The system's folder picker; undefined means that the user cancelled. */
  pickFolder?(): Promise<string | undefined>
}

export interface AppEnv {
  Variables: { cofre: Cofre; shell: Shell }
}

/** For routes under `/api/projects/:projectId`. */
export interface ProjectEnv {
  Variables: AppEnv['Variables'] & { project: Project }
}

/** Checks part of a request. A failure names the field and never repeats its value. */
export const valid = <Target extends 'json' | 'query' | 'param', Schema extends z.ZodType>(
  target: Target,
  schema: Schema,
) =>
  zValidator(target, schema, (result) => {
    if (result.success) return
    const issues = describeIssues(result.error)
    throw new CofreError({ en: `Not valid: ${issues}`, pt: `Inválido: ${issues}` }, { kind: 'invalid' })
  })
