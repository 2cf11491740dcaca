import type { SessionEvent, SessionState } from './session.ts'
import type { Localized } from './text.ts'

/** What the UI fetches again when told that it changed. */
export type Topic = 'settings' | 'projects' | 'sessions' | 'env' | 'rules' | 'platform' | 'dev-server' | 'mcp'

/** The one stream from core to every open window. */
export type AppEvent =
  /** `seq` counts a session's events, so that a window can join the stream to a snapshot. */
  | { type: 'session'; projectId: string; sessionId: string; seq: number; event: SessionEvent }
  | { type: 'session-state'; projectId: string; sessionId: string; state: SessionState }
  | { type: 'changed'; topic: Topic; projectId?: string }
  /** A step of slow work outside any session. No `message` means that it has ended. */
  | { type: 'progress'; topic: Topic; message?: Localized }
  /** The shell brings a project or session to the front: for a notification, or a second `cofre DIR`. */
  | { type: 'show'; projectId: string; sessionId?: string }
  /** A choice from the native menu. */
  | { type: 'menu'; action: 'open-project' | 'new-session' | 'settings' | 'credentials' | 'report-issue' }
