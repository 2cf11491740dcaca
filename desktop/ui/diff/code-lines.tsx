import { createMemo, For } from 'solid-js'
import { colouredLine } from './colour.ts'
import { renderCommand, renderSpans } from './exact-text.tsx'
import type { Span } from './spans.ts'
import { Windowed } from './windowed.tsx'

const CHUNK_LINES = 40
const LINE_HEIGHT = 20

const sameSpans = (a: Span[], b: Span[]) =>
  a.length === b.length &&
  a.every((span, index) => span.text === b[index]!.text && span.token === b[index]!.token)

/** Coloured lines of any number. When lines are added at the end, only the last chunk is coloured again. */
export function CodeLines(props: { lines: string[]; language: string }) {
  const chunks = createMemo(() =>
    Array.from({ length: Math.ceil(props.lines.length / CHUNK_LINES) }, (_, index) =>
      props.lines.slice(index * CHUNK_LINES, (index + 1) * CHUNK_LINES).join('\n'),
    ),
  )
  return (
    <Windowed items={chunks()} pageSize={1} itemHeight={CHUNK_LINES * LINE_HEIGHT} eager="ends">
      {(chunk, position) => {
        const lines = createMemo(() => chunk().split('\n'))
        return (
          <For each={lines()} keyed={false}>
            {(_, index) => {
              const spans = createMemo(() => colouredLine(lines(), index, props.language), {
                equals: sameSpans,
              })
              return (
                <div class="code-line" data-number={position * CHUNK_LINES + index + 1}>
                  {(props.language === 'bash' ? renderCommand : renderSpans)(spans())}
                </div>
              )
            }}
          </For>
        )
      }}
    </Windowed>
  )
}
