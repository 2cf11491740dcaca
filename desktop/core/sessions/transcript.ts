import type { EvidenceKind, SessionEvent } from '../../../shared-schema/session.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { Emitter } from '../base/emitter.ts'
import { scrubEvent } from '../secrets/scrub-event.ts'
import type { Scrubber } from '../secrets/scrubber.ts'
import { pushMerging, type LogFile } from './log-file.ts'

/** The one door out: every event is scrubbed, then stored, and only then shown or sent. */
export class Transcript {
  readonly appended = new Emitter<SessionEvent>()
  /** An event could not be stored. It is still shown, and is stored with the next one that can be. */
  readonly unsaved = new Emitter<unknown>()
  /** How many events this process has appended. */
  seq = 0
  #events: SessionEvent[] = []
  #lastHidden = ''
  readonly #file: LogFile
  readonly #scrubber: Scrubber

  constructor(file: LogFile, scrubber: Scrubber) {
    this.#file = file
    this.#scrubber = scrubber
  }

  get events(): readonly SessionEvent[] {
    return this.#events
  }

  /** Takes in what another process has written. */
  reload(): void {
    this.#events = this.#file.readIfChanged() ?? this.#events
  }

  append(event: SessionEvent): void {
    const found: string[] = []
    this.#store(scrubEvent(this.#scrubber, event, (name) => found.push(name)))
    if (event.type !== 'evidence') this.record('scrubbed', found)
  }

  /** Appends evidence: the names of what was kept from the model. */
  record(kind: EvidenceKind, given: Iterable<string>): void {
    const names = [...new Set(given)]
    if (!names.length) return
    if (kind === 'hidden') {
      // Every command hides the same files; saying so once is enough.
      if (this.#lastHidden === names.join('\0')) return
      this.#lastHidden = names.join('\0')
    }
    this.append({ type: 'evidence', kind, names })
  }

  noticeOnce(message: Localized): void {
    const shown = this.#events.some((event) => event.type === 'notice' && event.message.en === message.en)
    if (!shown) this.append({ type: 'notice', message })
  }

  /** Frees the descriptor of an idle session. The next event opens the file again. */
  closeFile(): void {
    this.#file.close()
  }

  #store(event: SessionEvent): void {
    try {
      this.#file.append(event)
    } catch (error) {
      // Later, since stopping the run appends events too.
      queueMicrotask(() => this.unsaved.emit(error))
    }
    pushMerging(this.#events, event)
    this.seq++
    this.appended.emit(event)
  }
}
