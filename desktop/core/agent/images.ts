// Which of a conversation's images go into a request. The model gets a note in place of each other one.
import { MAX_IMAGES } from '../../../shared-schema/images.ts'
import { loadImage } from '../files/images/store.ts'
import { type Message, type Model, ModelError, type Reply } from '../models/model.ts'
import type { Run } from './run.ts'

/** A message, with the names of its images in the session's folder. */
export type StoredMessage = Message & { imageFiles?: string[] }

const NOT_TAKEN = 'this model does not take images'

/** The models that turned down a request for its images, until the session is idle again. */
const refusedIn = new WeakMap<Run, string[]>()

async function withImages(dir: string, messages: StoredMessage[], takesImages: boolean): Promise<Message[]> {
  let older = messages.flatMap(({ imageFiles = [] }) => imageFiles).length - MAX_IMAGES
  async function load(file: string) {
    if (!takesImages) return NOT_TAKEN
    if (older-- > 0) return `only the latest ${MAX_IMAGES} are sent`
    return (await loadImage(dir, file)) ?? 'its file is gone'
  }
  return Promise.all(
    messages.map(async ({ imageFiles = [], ...message }) => {
      const loaded = await Promise.all(imageFiles.map(load))
      const notes = loaded.flatMap((why) =>
        typeof why === 'string' ? `[An image was left out: ${why}.]` : [],
      )
      const images = loaded.filter((image) => typeof image !== 'string')
      const text = [message.text, ...notes].filter(Boolean).join('\n')
      return { ...message, text, ...(images.length > 0 && { images }) }
    }),
  )
}

const imagesLeftOut = ({ model }: Model) => ({
  en: `${model} did not take images, so it was told that they were left out. Choose another model to have them seen.`,
  pt: `${model} não aceitou imagens, então foi avisado de que elas ficaram de fora. Escolha outro modelo para que sejam vistas.`,
})

/** Servers word a refusal of images in many ways, and some answer 500. Only a request without them can tell. */
const mayBeImageRefusal = (error: unknown) =>
  error instanceof ModelError &&
  error.status !== undefined &&
  error.remedy !== 'compact' &&
  ([400, 415, 422].includes(error.status) || /image|vision|multi-?modal/i.test(error.message))

/** Makes a request with the latest images, or without any if the model does not take them. */
export async function sendWithImages(
  run: Run,
  model: Model,
  messages: StoredMessage[],
  send: (messages: Message[]) => Promise<Reply>,
): Promise<Reply> {
  if (!messages.some(({ imageFiles }) => imageFiles?.length)) return send(messages)
  const refused = refusedIn.get(run) ?? []
  if (model.takesImages !== false && !refused.includes(model.model)) {
    try {
      return await send(await withImages(run.session.dir, messages, true))
    } catch (error) {
      if (!mayBeImageRefusal(error)) throw error
    }
  }
  const reply = await send(await withImages(run.session.dir, messages, false))
  refusedIn.set(run, [...refused, model.model])
  run.session.transcript.noticeOnce(imagesLeftOut(model))
  return reply
}
