import { createContext, useContext } from 'solid-js'
import type { Session } from './session.ts'

export type ChatDialog =
  | { kind: 'evidence' }
  | { kind: 'report' }
  | { kind: 'review'; turnId: string }
  | { kind: 'rewind'; turnId: string }
  /** `promptId` is the approval that waits on the same command. */
  | { kind: 'run-myself'; command: string; promptId?: string }

export interface ChatActions {
  session: Session
  open(dialog: ChatDialog): void
  focusComposer(): void
  /** Sends a message, and leaves the composer's text alone. Resolves to whether it was taken. */
  send(text: string, images?: string[]): Promise<boolean>
  /** Puts text in the composer, before what is there already. */
  putInComposer(text: string, images?: string[]): void
}

export const ChatContext = createContext<ChatActions>()
export const useChat = () => useContext(ChatContext)
