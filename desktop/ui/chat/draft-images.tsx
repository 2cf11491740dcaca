import { X } from 'lucide'
import { For, Show } from 'solid-js'
import { IMAGE_PROBLEMS, IMAGE_TYPES, MAX_IMAGE_BYTES, MAX_IMAGES } from '../../../shared-schema/images.ts'
import { changeImages, type DraftImage, imagesOf } from '../composer/drafts.ts'
import { IconButton, toast } from '../kit/index.ts'
import { call } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { useChat } from './context.ts'
import { imageTitle, Picture } from './picture.tsx'
import { type Address, sessionApi } from './session.ts'

/** Core checks again, but by then the user has pressed Send. */
async function problemOf(file: File) {
  if (!IMAGE_TYPES.includes(file.type)) return IMAGE_PROBLEMS.notAnImage
  if (file.size > MAX_IMAGE_BYTES) return IMAGE_PROBLEMS.tooLarge
  return createImageBitmap(file).then(
    (bitmap) => void bitmap.close(),
    () => IMAGE_PROBLEMS.notAnImage,
  )
}

/** Adds files to the draft, and says why of each that it cannot take. */
export async function attachImages(address: Address, files: File[]): Promise<void> {
  const room = Math.max(0, MAX_IMAGES - imagesOf(address).length)
  if (files.length > room) toast(IMAGE_PROBLEMS.tooMany, 'warning')
  for (const file of files.slice(0, room)) {
    const problem = await problemOf(file)
    if (problem) toast({ en: `${file.name}: ${problem.en}`, pt: `${file.name}: ${problem.pt}` }, 'warning')
    else changeImages(address, (images) => [...images, file])
  }
}

/** Gives the image's name in the session's folder. */
export async function uploadImage(param: { projectId: string; sessionId: string }, image: DraftImage) {
  if (typeof image === 'string') return image
  const init = { body: await image.arrayBuffer() }
  return (await call(sessionApi.images.$post({ param }, { init }))).file
}

/** The images that will go with the next message. */
export function DraftImages() {
  const { session, focusComposer } = useChat()
  function remove(image: DraftImage): void {
    changeImages(session.address(), (images) => images.filter((other) => other !== image))
    focusComposer()
  }
  return (
    <Show when={imagesOf(session.address()).length}>
      <div class="draft-images">
        <ul class="plain-list pictures">
          <For each={imagesOf(session.address())}>
            {(image, index) => (
              <li>
                <Picture image={image} title={imageTitle(index())} />
                <IconButton
                  size="sm"
                  icon={X}
                  label={t({ en: `Remove image ${index() + 1}`, pt: `Remover a imagem ${index() + 1}` })}
                  onClick={() => remove(image)}
                />
              </li>
            )}
          </For>
        </ul>
        <p class="muted small">
          {t({
            en: 'Cofre cannot hide a key that shows in an image. Check before you send.',
            pt: 'O Cofre não consegue ocultar uma chave que apareça em uma imagem. Confira antes de enviar.',
          })}
        </p>
      </div>
    </Show>
  )
}
