import { Link2Off, Unplug } from 'lucide'
import { createEffect, createMemo, Match, type ParentProps, Show, Switch } from 'solid-js'
import { forgetAnsweredDrafts } from '../credentials/drafts.ts'
import { EmptyState, ErrorState, LoadingState, Logo, Toasts } from '../kit/index.ts'
import { connection } from '../lib/events.ts'
import { chooseLanguage, locale, t } from '../lib/language.ts'
import { AppData, createAppData } from './app-data.ts'
import { Frame } from './frame.tsx'
import { strings } from './strings.ts'
import './app.css'

export function App() {
  // Once shown, the app stays through a break in the connection, so that nothing typed is lost.
  const admitted = createMemo<boolean>(
    (before) => connection() === 'online' || (!!before && connection() !== 'locked'),
  )
  createEffect(locale, (tag) => {
    document.documentElement.lang = tag
  })
  return (
    <>
      <Show when={admitted()} fallback={<NotConnected />}>
        <Connected />
      </Show>
      <Toasts />
    </>
  )
}

function Connected() {
  const data = createAppData()
  forgetAnsweredDrafts()
  const queries = [data.app, data.preferences, data.projects]
  const error = () => queries.map((query) => query.error()).find(Boolean)

  createEffect(data.preferences.data, (preferences) => {
    if (!preferences) return
    document.documentElement.dataset.theme = preferences.theme
    chooseLanguage(preferences.language)
  })

  return (
    <AppData value={data}>
      <Show
        when={queries.every((query) => query.data())}
        fallback={
          <Splash>
            <Show when={error()} fallback={<LoadingState />}>
              <ErrorState error={error()} onRetry={() => queries.forEach((query) => query.reload())} />
            </Show>
          </Splash>
        }
      >
        <Frame />
      </Show>
    </AppData>
  )
}

function NotConnected() {
  return (
    <Splash>
      <Switch fallback={<LoadingState />}>
        <Match when={connection() === 'locked'}>
          <EmptyState icon={Link2Off} title={t(strings.linkUsed)} description={t(strings.linkUsedHelp)}>
            <code class="splash-command">cofre --browser</code>
          </EmptyState>
        </Match>
        <Match when={connection() === 'offline'}>
          <EmptyState icon={Unplug} title={t(strings.offline)} description={t(strings.offlineHelp)} />
        </Match>
      </Switch>
    </Splash>
  )
}

const Splash = (props: ParentProps) => (
  <main class="splash">
    <h1 class="brand">
      <Logo size={22} />
      Cofre
    </h1>
    {props.children}
  </main>
)
