import * as z from 'zod'
import type { Localized } from './text.ts'

/** No `__`, which parts the server from the tool in `mcp__NAME__TOOL`. */
export const McpName = z
  .string()
  .max(32)
  .regex(/^[a-z0-9]+([_-][a-z0-9]+)*$/i, 'must be letters and digits, with single - or _ between them')

export const StdioServer = z.object({
  name: McpName,
  /** The program and its arguments. `${NAME}` in these, and in `env`, is a name of `.env`. */
  command: z.array(z.string().max(10_000)).min(1).max(200),
  env: z.record(z.string().regex(/^[A-Za-z_]\w*$/), z.string().max(10_000)).default({}),
})
export type StdioServer = z.infer<typeof StdioServer>

export const RemoteServer = z.object({
  name: McpName,
  url: z.url({ protocol: /^https?$/ }).max(2000),
  /** The header that takes the token as it is. Without one it goes as `Authorization: Bearer`. */
  header: z
    .string()
    .regex(/^[\w-]+$/)
    .optional(),
  /** For OAuth, where the server registers no clients: an id, or the address of a client's metadata. */
  clientId: z.string().max(2000).optional(),
})
export type RemoteServer = z.infer<typeof RemoteServer>

export const McpServer = z.union([StdioServer, RemoteServer])
export type McpServer = z.infer<typeof McpServer>

export const McpToken = z
  .string()
  .trim()
  .regex(/^[\x20-\x7e]{1,8000}$/, 'must be one line of plain text')

/** A server as the user is shown it. */
export interface McpStatus {
  name: string
  /** Its command or address. */
  target: string
  remote: boolean
  state: 'idle' | 'starting' | 'ready' | 'failed' | 'needs-sign-in'
  tools: string[]
  problem?: Localized
}

/** A server in the project's `.mcp.json` that has not been added. `id` changes with its settings. */
export interface McpOffer {
  id: string
  name: string
  target: string
  /** What importing leaves out. */
  notes: Localized[]
  /** Why it cannot be imported. */
  problem?: Localized
}
