import { For } from 'solid-js'
import type { DevServerPreview } from '../../../shared-schema/dev-server.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { CommandText } from '../chat/output.tsx'
import { revealed } from '../diff/exact-text.tsx'
import { ConfirmDialog } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { strings } from './strings.ts'

/** The package.json scripts behind a command such as `npm run dev`. */
export function Scripts(props: { scripts: DevServerPreview['scripts'] }) {
  return (
    <For each={props.scripts}>
      {({ name, text }) => (
        <p class="dev-server-command mono small">
          <span class="muted">{revealed(name)}: </span>
          {revealed(text)}
        </p>
      )}
    </For>
  )
}

export function ConfirmStart(props: {
  preview: DevServerPreview
  label: Localized
  onConfirm(): unknown
  onClose(): void
}) {
  return (
    <ConfirmDialog
      open
      danger
      onClose={props.onClose}
      title={t(strings.dangerTitle)}
      description={props.preview.danger ? t(props.preview.danger) : ''}
      confirmLabel={t(props.label)}
      onConfirm={props.onConfirm}
    >
      <CommandText command={props.preview.command} />
      <Scripts scripts={props.preview.scripts} />
      <p class="small muted">{t(strings.runsAgain)}</p>
    </ConfirmDialog>
  )
}
