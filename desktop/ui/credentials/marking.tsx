import { createSignal } from 'solid-js'
import type { Mark } from '../../../shared-schema/credentials.ts'
import { ConfirmDialog, toastError } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { strings } from './strings.ts'

/** Changes the marks of saved values. Hiding one takes effect at once; showing one cannot be undone, so it asks. */
export function createMarking(projectId: () => string) {
  const [confirming, setConfirming] = createSignal<{ file: string; name: string }>()
  const save = (json: { file: string; name: string; mark: Mark }) =>
    call(projectApi.env.mark.$post({ param: { projectId: projectId() }, json }))
  return {
    mark(file: string, name: string, mark: Mark) {
      if (mark === 'public') setConfirming({ file, name })
      else save({ file, name, mark }).catch(toastError)
    },
    Dialog: () => (
      <ConfirmDialog
        open={!!confirming()}
        onClose={() => setConfirming(undefined)}
        title={t(strings.confirmPublic(confirming()?.name ?? ''))}
        description={t(strings.confirmPublicWhy)}
        confirmLabel={t(strings.markPublic)}
        danger
        onConfirm={() => save({ ...confirming()!, mark: 'public' })}
      />
    ),
  }
}
