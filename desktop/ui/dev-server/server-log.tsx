import { createMemo, Show } from 'solid-js'
import type { Localized } from '../../../shared-schema/text.ts'
import { followEnd } from '../chat/follow-end.ts'
import { CopyButton } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { strings } from './strings.ts'

export function ServerLog(props: { lines: (string | Localized)[] }) {
  const text = createMemo(() =>
    props.lines.map((line) => (typeof line === 'string' ? line : t(line))).join('\n'),
  )
  let box!: HTMLDivElement
  followEnd(() => box)
  return (
    <div class="stack tight dev-server-log">
      <div class="row">
        <h3 class="grow">{t(strings.log)}</h3>
        <Show when={text()}>
          <CopyButton text={text()} label={t(strings.copyLog)} />
        </Show>
      </div>
      {/* Not announced: a screen reader would never stop talking. */}
      <div
        ref={(element) => (box = element)}
        role="log"
        aria-live="off"
        aria-label={t(strings.log)}
        tabindex="0"
      >
        <pre class={{ muted: !text() }}>{text() || t(strings.emptyLog)}</pre>
      </div>
    </div>
  )
}
