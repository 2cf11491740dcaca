import { createSignal, For, Show } from 'solid-js'
import { Button, Checkbox } from '../../kit/index.ts'
import { t } from '../../lib/language.ts'

const MAX_SHOWN = 200

/** The files that a rewind cannot tell from the user's own work, each with a way to keep it. */
export function ChangedByCommands(props: {
  files: string[]
  deleted: string[]
  kept: string[]
  onChange(kept: string[]): void
}) {
  const [shown, setShown] = createSignal(MAX_SHOWN)
  const more = () => props.files.length - shown()
  const set = (path: string, keep: boolean) =>
    props.onChange(keep ? [...props.kept, path] : props.kept.filter((other) => other !== path))
  return (
    <Show when={props.files.length > 0}>
      <div class="stack tight" role="group" aria-labelledby="changed-by-commands">
        <p class="small" id="changed-by-commands">
          {t({
            en: 'These files changed while a command ran, and go back too. If you saved or deleted one yourself, tick it to keep it as it is.',
            pt: 'Estes arquivos mudaram enquanto um comando rodava e também serão desfeitos. Se você salvou ou excluiu algum deles, marque-o para mantê-lo como está.',
          })}
        </p>
        <div class="stack tight rewind-files mono small">
          <For each={props.files.slice(0, shown())}>
            {(path) => (
              <Checkbox
                label={
                  props.deleted.includes(path)
                    ? t({ en: `${path} (deleted)`, pt: `${path} (excluído)` })
                    : path
                }
                checked={props.kept.includes(path)}
                onChange={(keep) => set(path, keep)}
              />
            )}
          </For>
          <Show when={more() > 0}>
            <Button size="sm" variant="ghost" onClick={() => setShown(shown() + MAX_SHOWN)}>
              {t({ en: `Show more (${more()} left)`, pt: `Mostrar mais (faltam ${more()})` })}
            </Button>
          </Show>
        </div>
      </div>
    </Show>
  )
}
