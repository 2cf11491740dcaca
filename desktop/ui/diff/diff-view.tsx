import { ArrowDown, ArrowDownToLine, FileMinus, FilePen, FilePlus, Info, UnfoldVertical } from 'lucide'
import { createMemo, createSignal, For, Show, untrack } from 'solid-js'
import type { FileDiff } from '../../../shared-schema/tool-view.ts'
import { Icon } from '../kit/index.ts'
import { counted, formatNumber, t } from '../lib/language.ts'
import { languageOf } from './colour.ts'
import { DiffLine } from './diff-line.tsx'
import { ExactText } from './exact-text.tsx'
import { countChanges, diffRows, type Row } from './rows.ts'
import { Windowed } from './windowed.tsx'
import './diff.css'

/** Fewer rows than this would not fill the box that a longer diff scrolls in. */
const SHOWN_WHOLE = 24

const CHANGES = {
  created: { icon: FilePlus, label: { en: 'New file', pt: 'Arquivo novo' } },
  edited: { icon: FilePen, label: { en: 'Edited', pt: 'Editado' } },
  deleted: { icon: FileMinus, label: { en: 'Deleted', pt: 'Excluído' } },
}

const unchanged = (count: number) =>
  t({
    en: counted(count, 'unchanged line', 'unchanged lines'),
    pt: counted(count, 'linha sem alteração', 'linhas sem alteração'),
  })

export function ChangeCounts(props: { diff: FileDiff }) {
  const counts = createMemo(() => countChanges(props.diff))
  return (
    <span class="change-counts">
      <Show when={counts().added}>
        <span data-tone="success">+{formatNumber(counts().added)}</span>
      </Show>
      <Show when={counts().removed}>
        <span data-tone="danger">−{formatNumber(counts().removed)}</span>
      </Show>
    </span>
  )
}

/** A long `bounded` diff scrolls in a box of its own, so that what follows it stays in sight. */
export function DiffView(props: { diff: FileDiff; bounded?: boolean }) {
  const diff = createMemo(() => props.diff)
  const folded = createMemo(() => diffRows(diff()))
  const [rows, setRows] = createSignal(() => folded())
  const scrolls = () => props.bounded === true && folded().length > SHOWN_WHOLE
  const [atEnd, setAtEnd] = createSignal(false)
  const digits = () =>
    String(Math.max(10, ...diff().hunks.map((hunk) => hunk.newStart + hunk.lines.length))).length
  let body!: HTMLDivElement

  function renderRow(row: Row) {
    if (row.kind === 'gap') return <div class="diff-fold">⋯ {unchanged(row.count)}</div>
    if (row.kind !== 'fold') return <DiffLine row={row} language={languageOf(diff().path)} />
    const unfold = () => {
      body.focus({ preventScroll: true })
      setRows((all) => all.flatMap((other) => (other === row ? row.rows : other)))
    }
    return (
      <button type="button" class="diff-fold" aria-expanded="false" onClick={unfold}>
        <Icon icon={UnfoldVertical} size={13} />
        {unchanged(row.rows.length)}
      </button>
    )
  }

  return (
    <div class="diff" data-change={diff().change} style={{ '--digits': digits() }}>
      <div class="diff-header">
        <Icon icon={CHANGES[diff().change].icon} size={14} label={t(CHANGES[diff().change].label)} />
        <ExactText class="grow" text={diff().path} />
        <ChangeCounts diff={diff()} />
      </div>
      <For each={diff().notes ?? []}>
        {(note) => (
          <p class="diff-fold">
            <Icon icon={Info} size={13} />
            {t(note)}
          </p>
        )}
      </For>
      <div
        ref={body}
        class="diff-body"
        role="group"
        aria-label={t({ en: `Changes to ${diff().path}`, pt: `Alterações em ${diff().path}` })}
        tabindex={scrolls() ? 0 : -1}
        data-scroller={scrolls()}
        onScroll={() => setAtEnd(body.scrollHeight - body.scrollTop - body.clientHeight < 4)}
      >
        <Show
          when={rows().length > 0}
          fallback={
            <Show when={!diff().notes}>
              <div class="diff-fold">
                {t({
                  en: 'No lines to show: the file is empty, very large or not text.',
                  pt: 'Nenhuma linha para mostrar: o arquivo está vazio, é muito grande ou não é texto.',
                })}
              </div>
            </Show>
          }
        >
          <Windowed items={rows()} pageSize={SHOWN_WHOLE} eager="none" itemHeight={20} keyOf={(row) => row}>
            {(row) => renderRow(untrack(row))}
          </Windowed>
        </Show>
      </div>
      {/* Some systems hide scrollbars, and nobody should approve lines that they did not know were there. */}
      <Show when={scrolls()}>
        <div class="diff-fold diff-footer">
          <Icon icon={atEnd() ? ArrowDownToLine : ArrowDown} size={13} />
          {t(
            atEnd()
              ? { en: 'End of the diff', pt: 'Fim das alterações' }
              : { en: 'More below: scroll to see it all', pt: 'Há mais abaixo: role para ver tudo' },
          )}
        </div>
      </Show>
    </div>
  )
}
