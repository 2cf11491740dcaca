import { createHash } from 'node:crypto'

/** Turns the request down, in the provider's own words, unless `holds`. */
export function demand(holds, message, status = 400) {
  if (!holds) throw Object.assign(new Error(message), { status })
}

export const sign = (...parts) => createHash('sha256').update(JSON.stringify(parts)).digest('base64')

export const pieces = (text) => text?.match(/.{1,12}/gs) ?? []

export const argsText = ({ args = {} }) => (typeof args === 'string' ? args : JSON.stringify(args))

export const THOUGHT = 'Let me think.'

/** https://ai.google.dev/gemini-api/docs/thought-signatures, as cited in github.com/pipecat-ai/pipecat/pull/5809 */
export const SKIP_SIGNATURE = 'skip_thought_signature_validator'
