import { BrowserWindow, Notification } from 'electron'
import type { Host } from '../core/base/host.ts'
import { inUsersLanguage } from './language.ts'

// Fixed words, since a notification can show on a locked screen.
const WAITING = {
  approval: { en: 'The agent is waiting for your approval.', pt: 'O agente está aguardando sua aprovação.' },
  credentials: { en: 'The agent is asking for credentials.', pt: 'O agente está pedindo credenciais.' },
}

/** Tells a user who is elsewhere that a prompt waits, and takes that back once it is answered. */
export function notifyOfPrompts(host: Host, showWindow: () => void): void {
  const shown = new Map<string, Notification>()
  host.events.on((message) => {
    if (message.type !== 'session') return
    const { event, projectId, sessionId } = message
    if (event.type === 'answered') {
      shown.get(event.id)?.close()
      shown.delete(event.id)
    }
    if (event.type !== 'approval' && event.type !== 'credentials') return
    if (BrowserWindow.getFocusedWindow() || !Notification.isSupported()) return
    const notification = new Notification({
      title: 'Cofre',
      body: inUsersLanguage(host, WAITING[event.type]),
    })
    notification.on('click', () => {
      showWindow()
      host.events.emit({ type: 'show', projectId, sessionId })
    })
    notification.show()
    shown.set(event.id, notification)
  })
}
