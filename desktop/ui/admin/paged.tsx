import type { JSX } from '@solidjs/web'
import { ChevronLeft, ChevronRight } from 'lucide'
import { type Accessor, createSignal, Show } from 'solid-js'
import type { Page } from '../../../shared-schema/tenants.ts'
import { Button, ErrorCallout, Loaded } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { createAdminQuery } from './query.ts'
import { strings } from './strings.ts'

interface PagedProps<Item> {
  label: string
  load(cursor: string | undefined): Promise<Page<Item>>
  /** What the list depends on. When it changes, the first page shows again. */
  filter?: string | undefined
  /** The column headings. */
  head: JSX.Element
  empty: JSX.Element
  children: (items: Accessor<Item[]>) => JSX.Element
}

/** A table, a page at a time. Cursors only lead forward, so the way back is the list of those taken. */
export function Paged<Item>(props: PagedProps<Item>) {
  const [cursors, setCursors] = createSignal<string[]>(() => (void props.filter, []))
  const page = createAdminQuery(() => props.load(cursors().at(-1)), { keep: true })
  let table: HTMLTableElement | undefined
  /** A new page is read from its top, and the button that led to it may be about to be disabled. */
  function turnTo(taken: string[]) {
    setCursors(taken)
    table?.focus({ preventScroll: true })
    table?.scrollIntoView()
  }
  function forward() {
    const next = page.data()?.next
    if (next && !cursors().includes(next)) turnTo([...cursors(), next])
  }
  return (
    <Loaded query={page}>
      {(data) => (
        <div class="stack">
          <ErrorCallout error={page.error()} />
          <Show
            when={data().items.length}
            fallback={data().next ? <p class="muted small">{t(strings.noneOnPage)}</p> : props.empty}
          >
            <table
              ref={(element) => (table = element)}
              tabindex="-1"
              class="table admin-table"
              aria-label={props.label}
            >
              <thead>
                <tr>{props.head}</tr>
              </thead>
              <tbody>{props.children(() => data().items)}</tbody>
            </table>
          </Show>
          <Show when={cursors().length || data().next}>
            <div class="row end" role="group" aria-label={`${t(strings.pages)}: ${props.label}`}>
              <span class="muted small" role="status">
                {t(strings.page(cursors().length + 1))}
              </span>
              <Button
                size="sm"
                icon={ChevronLeft}
                disabled={!cursors().length}
                onClick={() => turnTo(cursors().slice(0, -1))}
              >
                {t(strings.previous)}
              </Button>
              <Button size="sm" icon={ChevronRight} disabled={!data().next} onClick={forward}>
                {t(strings.next)}
              </Button>
            </div>
          </Show>
        </div>
      )}
    </Loaded>
  )
}
