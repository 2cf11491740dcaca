import { Hono } from 'hono'
import { findCommands } from '../../core/agent/instructions/commands.ts'
import type { ProjectEnv } from '../context.ts'

/** The user's own slash commands, for the composer's suggestions. */
export const commandRoutes = new Hono<ProjectEnv>().get('/', async (c) =>
  c.json((await findCommands(c.var.project)).map(({ name, description }) => ({ name, description }))),
)
