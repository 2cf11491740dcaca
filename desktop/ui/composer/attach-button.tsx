import { ImagePlus } from 'lucide'
import { IMAGE_TYPES } from '../../../shared-schema/images.ts'
import { IconButton } from '../kit/index.ts'
import { t } from '../lib/language.ts'

export function AttachButton(props: { onFiles(files: File[]): void }) {
  let picker!: HTMLInputElement
  return (
    <>
      <IconButton
        size="sm"
        icon={ImagePlus}
        label={t({ en: 'Attach an image', pt: 'Anexar uma imagem' })}
        onClick={() => picker.click()}
      />
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        accept={IMAGE_TYPES.join()}
        onChange={() => {
          props.onFiles([...(picker.files ?? [])])
          picker.value = ''
        }}
      />
    </>
  )
}
