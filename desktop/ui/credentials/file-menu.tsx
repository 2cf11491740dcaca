import { Check, ChevronDown, FileLock, FilePlus } from 'lucide'
import { createSignal, For, Show } from 'solid-js'
import { FormDialog, Icon, Menu, MenuItem, MenuSeparator, TextField } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { strings } from './strings.ts'

interface FileMenuProps {
  projectId: string
  files: string[]
  value: string
  onChange(file: string): void
}

/** Chooses the dotenv file that new values go to. */
export function FileMenu(props: FileMenuProps) {
  /** Undefined until the user asks to name a file. */
  const [typed, setTyped] = createSignal<string>()
  async function choose() {
    const request = { param: { projectId: props.projectId }, query: { file: typed() } }
    props.onChange((await call(projectApi.env.file.$get(request))).file)
  }
  return (
    <>
      <Menu
        size="sm"
        class="file-menu"
        label={t(strings.savesTo(props.value))}
        trigger={
          <>
            <span class="mono truncate">{props.value}</span>
            <Icon icon={ChevronDown} size={13} />
          </>
        }
      >
        <For each={[...new Set([...props.files, props.value])]}>
          {(file) => (
            <MenuItem icon={file === props.value ? Check : FileLock} onSelect={() => props.onChange(file)}>
              <span class="mono">{file}</span>
            </MenuItem>
          )}
        </For>
        <MenuSeparator />
        <MenuItem icon={FilePlus} onSelect={() => setTyped('')}>
          {t(strings.anotherFile)}
        </MenuItem>
      </Menu>
      <Show when={typed() !== undefined}>
        <FormDialog
          title={t(strings.anotherFileTitle)}
          description={t(strings.anotherFileWhy)}
          submitLabel={t(strings.useFile)}
          submitDisabled={!typed()?.trim()}
          onSubmit={choose}
          onClose={() => setTyped(undefined)}
        >
          <TextField
            mono
            label={t(strings.filePath)}
            placeholder="apps/web/.env.local"
            value={typed() ?? ''}
            onChange={setTyped}
          />
        </FormDialog>
      </Show>
    </>
  )
}
