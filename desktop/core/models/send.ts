import { isNamed } from '../../../shared-schema/providers.ts'
import { sendChatCompletion } from './chat-completions.ts'
import type { Model, ModelRequest, Reply } from './model.ts'

/** One request, in the format of the model's provider. */
export async function send(model: Model, request: ModelRequest): Promise<Reply> {
  const { provider } = model
  const reply = isNamed(provider)
    ? await (await import('./library/send.ts')).sendThroughLibrary({ ...model, provider }, request)
    : await sendChatCompletion(model, request)
  return reply.refusal ? { ...reply, reasoning: [], calls: [] } : reply
}
