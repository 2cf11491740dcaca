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

/** What any one provider refuses in a tool's schema. */
export function checkSchemas({ tools = [] }) {
  for (const tool of tools.flatMap((tool) => tool.functionDeclarations ?? tool.function ?? tool)) {
    const schema = tool.parameters ?? tool.parametersJsonSchema ?? tool.input_schema
    const invalid = `Invalid schema for function '${tool.name}'`
    // github.com/makenotion/notion-mcp-server/issues/340
    demand(schema.type === 'object' && !schema.anyOf && !schema.oneOf && !schema.allOf, invalid)
    // github.com/decocms/studio/pull/6874
    for (const key of Object.keys(schema.properties)) demand(/^[\w.-]{1,64}$/.test(key), invalid)
    // github.com/zed-industries/zed/issues/44875
    demand(!/"(const|exclusiveMinimum)":/.test(JSON.stringify(schema)), invalid)
    JSON.stringify(schema, (_, node) => {
      // github.com/mark3labs/mcphost/issues/35 and github.com/hyperdxio/hyperdx/pull/2925
      demand(node?.type !== 'array' || (node.items && !Array.isArray(node.items)), invalid)
      return node
    })
  }
}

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
