// OpenAI's Responses API, which xAI and Azure serve too.
import { argsText, demand, pieces, sign, THOUGHT } from './rules.ts'

export const responses = {
  path: /\/v1\/responses/,
  keyIn: (headers, provider) => (provider === 'azure' ? headers['api-key'] : headers.authorization?.slice(7)),

  check({ input, store, model }) {
    const has = (wanted) =>
      input.some((item) => Object.entries(wanted).every(([name, value]) => item[name] === value))
    for (const [at, { type, id, call_id, encrypted_content }] of input.entries()) {
      if (type === 'reasoning') {
        // github.com/vercel/ai/issues/7543
        demand(store || encrypted_content === sign(model, id), `Item with id '${id}' not found.`, 404)
        // github.com/openai/openai-agents-python/issues/1611
        demand(
          input[at + 1]?.type === 'function_call' || input[at + 1]?.role === 'assistant',
          `Item '${id}' of type 'reasoning' was provided without its required following item.`,
        )
      }
      if (type === 'function_call') {
        // github.com/TanStack/ai/issues/1212
        demand(
          !id || has({ id: id.replace(/^fc_(\d+).*/, 'rs_$1') }),
          `Item '${id}' of type 'function_call' was provided without its required 'reasoning' item`,
        )
        // github.com/tjardoo/openai-client/pull/124
        demand(
          has({ type: 'function_call_output', call_id }),
          `No tool output found for function call ${call_id}.`,
        )
      }
      // github.com/microsoft/vscode/issues/320060
      if (type === 'function_call_output')
        demand(
          has({ type: 'function_call', call_id }),
          `No tool call found for function call output ${call_id}.`,
        )
    }
  },

  reply({ model, include }, { text, calls, thought = THOUGHT, ending, objectArgs }, number) {
    const id = `rs_${number}`
    const encrypted_content = include?.includes('reasoning.encrypted_content') ? sign(model, id) : null
    const refused = ending === 'refused'
    const part = refused ? { type: 'refusal', refusal: text } : { type: 'output_text', text }
    const items = [
      [{ type: 'reasoning', id, encrypted_content, summary: [{ type: 'summary_text', text: thought }] }],
      ...(text
        ? [[{ type: 'message', id: `msg_${number}`, role: 'assistant', content: [part] }, part.type, text]]
        : []),
      ...calls.map((call, at) => [
        {
          type: 'function_call',
          id: `fc_${number}_${at}`,
          call_id: `call_${number}_${at}`,
          name: call.tool,
          arguments: objectArgs ? call.args : argsText(call),
        },
        'function_call_arguments',
        argsText(call),
      ]),
    ]
    const reason = { filtered: 'content_filter', cut: 'max_output_tokens' }[ending]
    const status = reason ? 'incomplete' : 'completed'
    const usage = { input_tokens: 1000, input_tokens_details: { cached_tokens: 900 }, output_tokens: 50 }
    return [
      { type: 'response.created', response: { id: `resp_${number}` } },
      ...items.flatMap(([item, kind, streamed], output_index) => [
        { type: 'response.output_item.added', output_index, item: { ...item, arguments: '', content: [] } },
        ...pieces(streamed).map((delta) => ({ type: `response.${kind}.delta`, output_index, delta })),
        ...(ending === 'cut' && output_index === items.length - 1
          ? []
          : [{ type: 'response.output_item.done', output_index, item }]),
      ]),
      { type: `response.${status}`, response: { status, incomplete_details: { reason }, usage } },
    ]
  },

  results: ({ input }) => input.flatMap(({ output }) => output ?? []),
  signatures: ({ input }) => input.flatMap(({ encrypted_content }) => encrypted_content ?? []),
}
