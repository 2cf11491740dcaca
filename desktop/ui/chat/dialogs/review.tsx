import { FileDiff, Undo2 } from 'lucide'
import { Show } from 'solid-js'
import { DiffView } from '../../diff/diff-view.tsx'
import { Windowed } from '../../diff/windowed.tsx'
import { Button, Dialog, EmptyState, Loaded } from '../../kit/index.ts'
import { call } from '../../lib/api.ts'
import { counted, t } from '../../lib/language.ts'
import { createQuery } from '../../lib/query.ts'
import { useChat } from '../context.ts'
import { sessionApi } from '../session.ts'
import { strings } from '../strings.ts'

export function ReviewDialog(props: { turnId: string; onClose(): void }) {
  const { session, open } = useChat()
  const changes = createQuery(() =>
    call(sessionApi.turns[':turnId'].diff.$get({ param: { ...session.param(), turnId: props.turnId } })),
  )
  const title = () => t({ en: 'Changes in this turn', pt: 'Alterações deste turno' })
  const count = () => changes.data()?.length
  return (
    <Dialog
      open
      size="full"
      onClose={props.onClose}
      title={title()}
      footer={
        <>
          <Show when={count()}>
            {(files) => (
              <span class="review-count grow muted small">
                {t({ en: counted(files(), 'file', 'files'), pt: counted(files(), 'arquivo', 'arquivos') })}
              </span>
            )}
          </Show>
          <Button
            icon={Undo2}
            disabled={session.state().running}
            onClick={() => open({ kind: 'rewind', turnId: props.turnId })}
          >
            {t(strings.rewind)}
          </Button>
        </>
      }
    >
      <div class="review" role="group" aria-label={title()} tabindex={0} data-scroller>
        <Loaded query={changes}>
          {(diffs) => (
            <Show
              when={diffs().length > 0}
              fallback={
                <EmptyState
                  icon={FileDiff}
                  title={t({ en: 'This turn changed no file', pt: 'Este turno não alterou nenhum arquivo' })}
                  description={t({
                    en: 'That leaves out installed packages, tools’ caches and git’s own data, which Cofre does not follow.',
                    pt: 'Isso não inclui pacotes instalados, caches de ferramentas e os dados do git, que o Cofre não acompanha.',
                  })}
                />
              }
            >
              <Windowed items={diffs()} pageSize={2} itemHeight={300}>
                {(diff) => <DiffView diff={diff()} />}
              </Windowed>
            </Show>
          )}
        </Loaded>
      </div>
    </Dialog>
  )
}
