import { ArrowUp, ChevronRight, Folder, FolderOpen } from 'lucide'
import { createSignal, Show, useContext } from 'solid-js'
import {
  EmptyState,
  FormDialog,
  Icon,
  IconButton,
  leadToList,
  Loaded,
  PickList,
  TextField,
} from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { AppData } from '../shell/app-data.ts'
import { shortPath } from './paths.ts'
import { strings } from './strings.ts'
import './folder-dialog.css'

/** A page cannot learn a path from the system's picker, so in a browser this stands in for it. */
export function FolderDialog(props: {
  title?: string
  onOpen(path: string): Promise<void>
  onClose(): void
}) {
  const { app } = useContext(AppData)
  const [typed, setTyped] = createSignal('~/')
  const listing = createQuery(() => listAround(typed()), [], { keep: true })
  let input: HTMLElement | undefined

  function goTo(path: string | undefined) {
    if (path) setTyped(inside(shortPath(path, app.data()?.home), ''))
    input?.focus()
  }
  const enter = (name: string) => goTo(inside(listing.data()!.path, name))
  const completion = () => {
    const found = listing.data()
    return found?.partial && found.asked === typed() ? found.folders[0] : undefined
  }

  return (
    <FormDialog
      onClose={props.onClose}
      title={props.title ?? t(strings.openProject)}
      description={t(strings.openProjectHelp)}
      submitLabel={t(strings.openThisFolder)}
      submitDisabled={!typed().trim()}
      onSubmit={() => props.onOpen(typed())}
    >
      <div class="row">
        <TextField
          class="grow"
          label={t(strings.folderPath)}
          hideLabel
          mono
          icon={Folder}
          value={typed()}
          onChange={setTyped}
          onKeyDown={(event) => leadToList(event, completion(), enter)}
          ref={(element) => (input = element)}
        />
        <IconButton
          variant="secondary"
          icon={ArrowUp}
          label={t(strings.parentFolder)}
          onClick={() => goTo(listing.data()?.parent)}
        />
      </div>
      <div class="pick-box folder-list">
        <Show when={!listing.error()} fallback={<EmptyState icon={Folder} title={t(strings.noSuchFolder)} />}>
          <Loaded query={listing}>
            {(found) => (
              <Show
                when={found().folders.length}
                fallback={
                  <EmptyState
                    icon={FolderOpen}
                    title={t(found().partial ? strings.noSuchFolder : strings.noFolders)}
                  />
                }
              >
                <PickList label={t(strings.folders)} options={found().folders} onPick={enter}>
                  {(name) => (
                    <>
                      <Icon icon={Folder} />
                      <span class="grow truncate">{name}</span>
                      <Icon icon={ChevronRight} size={14} />
                    </>
                  )}
                </PickList>
              </Show>
            )}
          </Loaded>
        </Show>
      </div>
    </FormDialog>
  )
}

const inside = (parent: string, name: string) => `${parent.replace(/[\\/]$/, '')}/${name}`
const list = (path: string) => call(api.folders.$get({ query: { path } }))

/** The folders inside a path or, while its last name is half typed, those that would complete it. */
async function listAround(path: string) {
  try {
    return { ...(await list(path)), asked: path, partial: false }
  } catch {
    const start = path.split(/[\\/]/).at(-1) ?? ''
    const above = await list(path.slice(0, path.length - start.length))
    const folders = above.folders.filter((name) => name.toLowerCase().startsWith(start.toLowerCase()))
    return { ...above, parent: above.path, folders, asked: path, partial: true }
  }
}
