import { MARKER } from '../secrets/marker.ts'
import type { RunContext, ToolResult } from './tool.ts'

/** A result whose text was scrubbed as it was read. The session's evidence still names what was taken out. */
export function scrubbedResult(context: RunContext, text: string, failed = false): ToolResult {
  context.record(
    'scrubbed',
    [...text.matchAll(MARKER)].flatMap(([, name]) => name ?? []),
  )
  return { text, failed }
}
