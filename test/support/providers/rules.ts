import { createHash } from 'node:crypto'
import { imagesIn } from '../images.ts'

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

/** The strictest of the providers' limits on images, and the answer of a server whose model takes none. */
export function checkImages(body, { textOnly }) {
  const images = imagesIn(body)
  demand(!textOnly || !images.length, 'unknown variant `image_url`, expected `text`')
  demand(images.length <= 8, 'Total number of images exceeds the maximum allowed of 8.')
  for (const { type, bytes } of images) {
    const actual = { '8950': 'image/png', ffd8: 'image/jpeg' }[bytes.toString('hex', 0, 2)]
    demand(type === actual, `Image does not match the provided media type ${type}`)
    demand(bytes.length <= 3 * 2 ** 20, 'image exceeds the maximum size')
  }
}
