// Google's Gemini API.
import { demand, pieces, sign, SKIP_SIGNATURE, THOUGHT } from './rules.ts'

const callsIn = (content) => content?.parts.filter((part) => part.functionCall) ?? []
const partsOf = ({ contents }) => contents.flatMap(({ parts }) => parts)

export const gemini = {
  path: /^\/v1beta\/models\/[^/]+:streamGenerateContent\?alt=sse$/,
  keyIn: (headers) => headers['x-goog-api-key'],

  check({ contents, tools = [] }) {
    // `parameters` is a subset of OpenAPI, unlike `parametersJsonSchema`: github.com/zed-industries/zed/issues/44875
    // and github.com/ahmadrosid/nakama/issues/292
    for (const { parameters = {} } of tools.flatMap((tool) => tool.functionDeclarations)) {
      const unknown = /"(const|exclusiveMinimum|additionalProperties)"/.exec(JSON.stringify(parameters))
      demand(!unknown, `Invalid JSON payload received. Unknown name ${unknown?.[0]}: Cannot find field.`)
    }
    // Each step of the current turn must be signed: github.com/pipecat-ai/pipecat/pull/5809
    const turn = contents.findLastIndex(
      ({ role, parts }) => role === 'user' && parts.some((part) => part.text),
    )
    for (const content of contents.slice(turn)) {
      const [first] = callsIn(content)
      if (!first) continue
      demand(first.thoughtSignature, 'Function call is missing a thought_signature in functionCall parts.')
      // github.com/RooCodeInc/Roo-Code/pull/10759
      demand(
        [SKIP_SIGNATURE, sign(first.functionCall.name, first.functionCall.args)].includes(
          first.thoughtSignature,
        ),
        'Thought signature is not valid.',
      )
    }
  },

  reply(_body, { text, calls, thought = THOUGHT, ending }) {
    const chunk = (parts, more) => ({ candidates: [{ content: { role: 'model', parts }, ...more }] })
    const made = calls.map(({ tool, args = {} }, at) => ({
      functionCall: { name: tool, args },
      thoughtSignature: at ? undefined : sign(tool, args),
    }))
    const finishReason =
      { refused: 'PROHIBITED_CONTENT', filtered: 'SAFETY', cut: 'MAX_TOKENS' }[ending] ?? 'STOP'
    return [
      chunk([{ thought: true, text: thought }]),
      ...pieces(text).map((text) => chunk([{ text }])),
      {
        ...chunk(made, { finishReason }),
        usageMetadata: { promptTokenCount: 1000, cachedContentTokenCount: 900, candidatesTokenCount: 50 },
      },
    ]
  },

  results: (body) => partsOf(body).flatMap((part) => Object.values(part.functionResponse?.response ?? {})),
  signatures: (body) =>
    partsOf(body)
      .flatMap((part) => part.thoughtSignature ?? [])
      .filter((signature) => signature !== SKIP_SIGNATURE),
}
