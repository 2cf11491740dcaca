import { createSignal, For, Show, untrack } from 'solid-js'
import { ExactText } from '../../diff/exact-text.tsx'
import { Badge, Button, Dialog, ErrorCallout, toast } from '../../kit/index.ts'
import { call } from '../../lib/api.ts'
import { counted, t } from '../../lib/language.ts'
import { createQuery } from '../../lib/query.ts'
import { createTask } from '../../lib/task.ts'
import { useChat } from '../context.ts'
import { sessionApi } from '../session.ts'
import { strings } from '../strings.ts'
import { ChangedByCommands } from './changed-by-commands.tsx'

const STEPS = {
  confirm: {
    title: { en: 'Rewind to before this message?', pt: 'Voltar para antes desta mensagem?' },
    text: {
      en: 'The files and the chat go back together, and the message returns to the message box. Sealed files such as .env, installed packages and commits stay as they are.',
      pt: 'Os arquivos e a conversa voltam juntos, e a mensagem retorna à caixa de mensagem. Arquivos selados, como o .env, pacotes instalados e commits ficam como estão.',
    },
  },
  conflicts: {
    title: { en: 'These files have changed since', pt: 'Estes arquivos mudaram depois' },
    text: {
      en: 'Nothing is rewound yet. Keep these files as they are now and rewind the rest, or lose the later edits too.',
      pt: 'Nada foi desfeito ainda. Mantenha estes arquivos como estão e desfaça o resto, ou perca também as edições posteriores.',
    },
  },
  others: {
    title: {
      en: 'These files may hold another session’s work',
      pt: 'Estes arquivos podem ter o trabalho de outra sessão',
    },
    text: {
      en: 'Nothing is rewound yet. Keep these files as they are now and rewind the rest, or rewind them too and lose all later changes to them, yours included.',
      pt: 'Nada foi desfeito ainda. Mantenha estes arquivos como estão e desfaça o resto, ou desfaça-os também e perca todas as alterações posteriores, inclusive as suas.',
    },
  },
  skipped: {
    title: { en: 'Rewound, but for these files', pt: 'Desfeito, exceto nestes arquivos' },
    text: {
      en: 'Cofre had no copy of them, so they are as the agent left them.',
      pt: 'O Cofre não tinha uma cópia deles, então estão como o agente os deixou.',
    },
  },
}

export function RewindDialog(props: { turnId: string; onClose(): void }) {
  const { session, putInComposer } = useChat()
  const [step, setStep] = createSignal<{ name: keyof typeof STEPS; files: string[]; byOthers?: string[] }>({
    name: 'confirm',
    files: [],
  })
  const turns = untrack(() => session.items().filter((item) => item.kind === 'user'))
  const position = untrack(() => turns.findIndex(({ turnId }) => turnId === props.turnId))
  const message = turns[position]?.text ?? ''
  const later = turns.length - position - 1
  const route = sessionApi.turns[':turnId'].rewind
  const param = untrack(() => ({ ...session.param(), turnId: props.turnId }))
  const preview = createQuery(() => call(route.$get({ param })))
  const [kept, setKept] = createSignal<string[]>([])
  let close!: HTMLButtonElement

  const rewind = createTask(async (conflicts?: 'keep' | 'overwrite') => {
    const images = [turns[position], ...session.state().queue].flatMap((sent) => sent?.images ?? [])
    const result = await call(route.$post({ param, json: { conflicts, keep: kept() } }))
    if (result.rewound) putInComposer([message, ...(result.unsent ?? [])].join('\n\n'), images)
    // The pressed button is about to go, and a second press must not land on the one that loses edits.
    close.focus()
    const byOthers = result.byOtherSessions
    if (!result.rewound)
      return setStep({ name: byOthers ? 'others' : 'conflicts', files: result.conflicts, byOthers })
    for (const notice of result.notices ?? []) toast(notice, 'warning')
    if (result.skipped.length > 0) return setStep({ name: 'skipped', files: result.skipped })
    const count = result.restored.length
    toast({
      en: `Rewound. ${counted(count, 'file', 'files')} restored.`,
      pt: `Desfeito. ${counted(count, 'arquivo restaurado', 'arquivos restaurados')}.`,
    })
    props.onClose()
  })

  return (
    <Dialog
      open
      onClose={props.onClose}
      title={t(STEPS[step().name].title)}
      description={t(STEPS[step().name].text)}
      footer={
        <>
          <Button ref={(button) => (close = button)} onClick={props.onClose}>
            {t(step().name === 'skipped' ? strings.close : strings.cancel)}
          </Button>
          <Show when={step().name === 'confirm'}>
            <Button
              variant="primary"
              disabled={!preview.data()}
              busy={rewind.busy()}
              onClick={() => rewind.run()}
            >
              {t(strings.rewind)}
            </Button>
          </Show>
          <Show when={step().name === 'conflicts' || step().name === 'others'}>
            <Button variant="danger" onClick={() => rewind.run('overwrite')}>
              {t(
                step().byOthers
                  ? { en: 'Rewind them too', pt: 'Desfazê-los também' }
                  : { en: 'Overwrite my edits', pt: 'Sobrescrever as edições' },
              )}
            </Button>
            <Button variant="primary" onClick={() => rewind.run('keep')}>
              {t(
                step().byOthers
                  ? { en: 'Keep these files', pt: 'Manter estes arquivos' }
                  : { en: 'Keep my edits', pt: 'Manter as edições' },
              )}
            </Button>
          </Show>
        </>
      }
    >
      <div class="stack">
        <Show
          when={step().name === 'confirm'}
          fallback={
            <ul class="plain-list name-list rewind-files" tabindex={0}>
              <For each={step().files}>
                {(path) => (
                  <li>
                    <ExactText class="grow" text={path} />
                    <Show when={step().byOthers?.includes(path)}>
                      <Badge>{t({ en: 'Another session', pt: 'Outra sessão' })}</Badge>
                    </Show>
                  </li>
                )}
              </For>
            </ul>
          }
        >
          <div class="user-bubble rewind-message">
            <p class="verbatim">{message.slice(0, 500)}</p>
          </div>
          <Show when={later > 0}>
            <p class="small">
              {t({
                en: `This also undoes ${counted(later, 'later turn', 'later turns')}.`,
                pt: `Isto também desfaz ${counted(later, 'turno posterior', 'turnos posteriores')}.`,
              })}
            </p>
          </Show>
          <ChangedByCommands
            files={preview.data()?.byCommands ?? []}
            deleted={preview.data()?.deleted ?? []}
            kept={kept()}
            onChange={setKept}
          />
        </Show>
        <ErrorCallout error={rewind.error() ?? preview.error()} />
      </div>
    </Dialog>
  )
}
