import type { McpServer } from '../../../shared-schema/mcp.ts'
import { digest } from '../base/digest.ts'
import { quote } from '../base/quote.ts'

/** The longest tool name that every provider takes. */
const MAX_NAME = 64

/** `mcp__NAME__TOOL`. A name that providers would refuse is respelled, and kept apart by a digest. */
export function toolName(server: string, tool: string): string {
  const whole = `mcp__${server}__${tool}`
  if (whole.length <= MAX_NAME && /^[\w-]+$/.test(whole)) return whole
  return `${whole.replace(/[^\w-]/g, '_').slice(0, MAX_NAME - 7)}_${digest(whole, 16).slice(0, 6)}`
}

/** A call's prompt says this, and "always allow" stores it. */
export const callSummary = (name: string) => ({ en: `Call ${name}`, pt: `Chamar ${name}` })

export const grantPrefix = (server: string): string => callSummary(`mcp__${server}__`).en

export const commandLine = (words: string[]): string =>
  words.map((word) => (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : quote(word))).join(' ')

export const targetOf = (server: McpServer): string =>
  'url' in server ? server.url : commandLine(server.command)
