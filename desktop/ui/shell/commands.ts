import { onSettled, useContext } from 'solid-js'
import { onAppEvent } from '../lib/events.ts'
import { focusSoon } from '../lib/focus.ts'
import {
  closePanel,
  closeSettings,
  newSession,
  openPanel,
  openSession,
  openSettings,
  type Panel,
  place,
} from '../lib/navigation.ts'
import { AppData } from './app-data.ts'
import { strings } from './strings.ts'

const isMac = navigator.userAgent.includes('Macintosh')
const inElectron = location.protocol === 'cofre:'

/** Each goes with Ctrl, or ⌘ on a Mac. A browser keeps Ctrl+N for itself. */
export const COMMANDS = {
  'new-session': { label: strings.newSession, key: inElectron ? 'N' : 'O', shift: !inElectron },
  search: { label: strings.searchSessions, key: 'K', shift: false },
  composer: { label: strings.goToComposer, key: 'I', shift: false },
  prompt: { label: strings.goToPrompt, key: 'G', shift: false },
  'open-project': { label: strings.openProject, key: 'O', shift: false },
  credentials: { label: strings.credentials, key: 'E', shift: false },
  'dev-server': { label: strings.devServer, key: 'J', shift: false },
  settings: { label: strings.settings, key: ',', shift: false },
}
export type Command = keyof typeof COMMANDS
export const COMMAND_NAMES = Object.keys(COMMANDS) as Command[]

/** Electron's menu hears the keys of these itself. */
const IN_NATIVE_MENU: Command[] = ['new-session', 'open-project', 'settings']

export function shortcutOf(command: Command) {
  const { key, shift } = COMMANDS[command]
  return isMac ? `${shift ? '⇧' : ''}⌘${key}` : `Ctrl+${shift ? 'Shift+' : ''}${key}`
}

/** Brings the waiting prompt into view and puts the focus on its box, not on a button. */
export function goToPrompt() {
  const prompt = document.querySelector<HTMLElement>('[data-prompt]')
  prompt?.focus({ preventScroll: true })
  prompt?.scrollIntoView({ block: 'nearest' })
}

export const focusComposer = () => focusSoon('[data-composer]')

export function startSession() {
  newSession()
  focusComposer()
}

export function togglePanel(panel: Panel) {
  if (place().panel === panel && !place().tenants) {
    closePanel()
    focusComposer()
    return
  }
  openPanel(panel)
  focusSoon('.side-panel')
}

export function startSearch() {
  // The sidebar is only a rail of icons beside a panel in a narrow window.
  if (!document.querySelector('.sidebar-search')) closePanel()
  focusSoon('.sidebar-search input')
}

/** Carries out keyboard shortcuts and the choices of the native menu. */
export function listenForCommands(openProject: () => void) {
  const data = useContext(AppData)

  /** The prompt on the screen, or else that of any session that waits. */
  function findPrompt() {
    const [waiting] = data.activity().filter((session) => session.waiting)
    if (!waiting || document.querySelector('[data-prompt]')) return goToPrompt()
    openSession(waiting.projectId, waiting.sessionId)
    focusSoon('[data-prompt]')
  }

  const actions: Record<Command, () => void> = {
    'new-session': startSession,
    search: startSearch,
    composer: focusComposer,
    prompt: findPrompt,
    'open-project': openProject,
    credentials: () => togglePanel('credentials'),
    'dev-server': () => togglePanel('dev-server'),
    settings: () => openSettings(place().settings),
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!(isMac ? event.metaKey : event.ctrlKey) || event.altKey) return
    const command = COMMAND_NAMES.find(
      (name) => COMMANDS[name].key === event.key.toUpperCase() && COMMANDS[name].shift === event.shiftKey,
    )
    if (!command || (inElectron && IN_NATIVE_MENU.includes(command))) return
    event.preventDefault()
    if (!document.querySelector('.dialog')) actions[command]()
  }

  onSettled(() => {
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  })
  onAppEvent((event) => {
    if (event.type !== 'menu' || event.action === 'report-issue') return
    if (event.action !== 'settings') closeSettings()
    actions[event.action]()
  })
}
