import { createMemo, createSignal, For, onCleanup, Show } from 'solid-js'
import type { DraftImage } from '../composer/drafts.ts'
import { Dialog } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { useChat } from './context.ts'
import { sessionApi } from './session.ts'
import './picture.css'

/** A small view of an image, which a click enlarges. */
export function Picture(props: { image: DraftImage; title: string }) {
  const { session } = useChat()
  const [enlarged, setEnlarged] = createSignal(false)
  const image = createMemo(() => props.image)
  // An image element cannot send the page's token, so the bytes are fetched first.
  const bytes = createQuery(async () => {
    const file = image()
    if (typeof file !== 'string') return file
    const reply = await sessionApi.files[':file'].$get({ param: { ...session.param(), file } })
    if (!reply.ok) throw new Error(`HTTP ${reply.status}`)
    return reply.blob()
  })
  const source = createMemo(() => {
    const blob = bytes.data()
    const address = blob && URL.createObjectURL(blob)
    if (address) onCleanup(() => URL.revokeObjectURL(address))
    return address
  })
  return (
    <>
      <Show
        when={source()}
        fallback={
          <div class="picture muted small">
            {bytes.error() ? t({ en: 'Could not be loaded.', pt: 'Não foi possível carregar.' }) : ''}
          </div>
        }
      >
        <button type="button" class="picture" onClick={() => setEnlarged(true)}>
          <img src={source()} alt={props.title} />
        </button>
      </Show>
      <Show when={enlarged()}>
        <Dialog open size="lg" title={props.title} onClose={() => setEnlarged(false)}>
          <img class="picture-whole" src={source()} alt={props.title} tabindex={0} />
        </Dialog>
      </Show>
    </>
  )
}

export const imageTitle = (index: number) => t({ en: `Image ${index + 1}`, pt: `Imagem ${index + 1}` })

/** The images of a message or a tool's result. */
export function Pictures(props: { files: string[] | undefined }) {
  return (
    <Show when={props.files?.length}>
      <div class="pictures">
        <For each={props.files}>{(file, index) => <Picture image={file} title={imageTitle(index())} />}</For>
      </div>
    </Show>
  )
}
