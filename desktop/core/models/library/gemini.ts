// Gemini refuses a step whose first call has no signature, such as one that another model made.
import type { CatalogueEntry } from '../catalogue.ts'

/** Google's stand-in for a missing one: https://ai.google.dev/gemini-api/docs/thought-signatures#faqs */
const UNSIGNED = 'skip_thought_signature_validator'

interface Payload {
  contents?: { parts: { functionCall?: object; thoughtSignature?: string }[] }[]
  messages?: { tool_calls?: { id: string }[]; reasoning_details?: object[] }[]
}

/** Changes a request to Gemini, direct or through OpenRouter, in place. */
export function markUnsignedCalls({ id }: CatalogueEntry, payload: unknown): void {
  if (!/^(~?google\/)?gemini-(?!2)/.test(id)) return
  const { contents = [], messages = [] } = payload as Payload
  for (const { parts } of contents) {
    const call = parts.find((part) => part.functionCall)
    if (call) call.thoughtSignature ??= UNSIGNED
  }
  for (const message of messages) {
    const call = message.tool_calls?.[0]
    if (!call) continue
    message.reasoning_details ??= [
      { type: 'reasoning.encrypted', data: UNSIGNED, id: call.id, format: 'google-gemini-v1', index: 0 },
    ]
  }
}
