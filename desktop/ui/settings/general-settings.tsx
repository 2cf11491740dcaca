import type { InferRequestType } from 'hono/client'
import { Bell } from 'lucide'
import { createMemo, createSignal, For, Show, useContext } from 'solid-js'
import {
  Badge,
  Button,
  ErrorCallout,
  Logo,
  Section,
  Segmented,
  TextField,
  toast,
  toastError,
} from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createTask } from '../lib/task.ts'
import { AppData } from '../shell/app-data.ts'
import { COMMAND_NAMES, COMMANDS, shortcutOf } from '../shell/commands.ts'
import { strings } from './strings.ts'
import './settings.css'

const save = (json: InferRequestType<typeof api.settings.$patch>['json']) =>
  call(api.settings.$patch({ json }))

export function GeneralSettings() {
  const { app, preferences } = useContext(AppData)
  return (
    <div class="stack loose">
      <Section title={t(strings.appearance)}>
        <div class="settings-choices">
          <Segmented
            label={t(strings.theme)}
            value={preferences.data()?.theme ?? 'system'}
            onChange={(theme) => save({ theme }).catch(toastError)}
            options={[
              { value: 'system', label: t(strings.system) },
              { value: 'light', label: t(strings.light) },
              { value: 'dark', label: t(strings.dark) },
            ]}
          />
          <Segmented
            label={t(strings.language)}
            value={preferences.data()?.language ?? 'system'}
            onChange={(language) => save({ language }).catch(toastError)}
            options={[
              { value: 'system', label: t(strings.system) },
              { value: 'en', label: 'English' },
              { value: 'pt', label: 'Português' },
            ]}
          />
        </div>
      </Section>
      <Show when={app.data()?.shell === 'browser'}>
        <Notifications />
      </Show>
      <TestBrowser />
      <Section title={t(strings.shortcuts)}>
        <dl class="settings-shortcuts">
          <For each={COMMAND_NAMES}>
            {(command) => (
              <div>
                <dt>{t(COMMANDS[command].label)}</dt>
                <dd>
                  <kbd>{shortcutOf(command)}</kbd>
                </dd>
              </div>
            )}
          </For>
        </dl>
      </Section>
      <p class="row muted small">
        <Logo size={18} />
        Cofre {app.data()?.version}
      </p>
    </div>
  )
}

function Notifications() {
  const [permission, setPermission] = createSignal(Notification.permission)
  const granted = () => permission() === 'granted'
  return (
    <Section
      title={t(strings.notifications)}
      description={t(strings.notificationsHelp)}
      action={
        <Show
          when={permission() === 'default'}
          fallback={
            <Badge tone={granted() ? 'success' : 'neutral'}>
              {t(granted() ? strings.on : strings.blocked)}
            </Badge>
          }
        >
          <Button icon={Bell} onClick={async () => setPermission(await Notification.requestPermission())}>
            {t(strings.turnOn)}
          </Button>
        </Show>
      }
    />
  )
}

function TestBrowser() {
  const { preferences } = useContext(AppData)
  const saved = createMemo(() => preferences.data()?.browserPath ?? '')
  const [path, setPath] = createSignal(() => saved())
  const saving = createTask(async () => {
    setPath((await save({ browserPath: path() })).browserPath)
    toast(strings.browserSaved)
  })
  function submit(event: SubmitEvent) {
    event.preventDefault()
    void saving.run()
  }
  return (
    <Section title={t(strings.testBrowser)} description={t(strings.testBrowserHelp)}>
      <form class="row" onSubmit={submit} onInput={saving.clearError}>
        <TextField
          class="grow"
          hideLabel
          mono
          label={t(strings.browserPath)}
          placeholder={t(strings.firstFound)}
          value={path()}
          onChange={setPath}
        />
        <Button type="submit" disabled={path().trim() === saved()}>
          {t(strings.save)}
        </Button>
      </form>
      <ErrorCallout error={saving.error()} />
    </Section>
  )
}
