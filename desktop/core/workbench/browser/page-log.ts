import type { ConsoleMessage, Page } from 'playwright-core'
import type { Scrubber } from '../../secrets/scrubber.ts'
import { LineBuffer } from '../line-buffer.ts'

/** Chromium abbreviates long strings in a logged object, and part of a secret escapes the scrubber. */
async function wholeText(message: ConsoleMessage): Promise<string> {
  if (!message.text().includes('…') || message.args().length === 0) return message.text()
  try {
    const values = await Promise.all(message.args().map((argument) => argument.jsonValue()))
    return values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value))).join(' ')
  } catch {
    return '(a long value that could not be read)'
  }
}

/** The console of the pages under test, with their errors, failed requests and dialogs. */
export class PageLog {
  readonly lines = new LineBuffer()
  readonly #scrubber: Scrubber
  #events: string[] = []
  #errors = 0

  constructor(scrubber: Scrubber) {
    this.#scrubber = scrubber
  }

  watch(page: Page): void {
    page.on('console', async (message) => {
      const source = message.args().length === 0 && message.location().url
      this.#add(message.type(), `${await wholeText(message)}${source ? ` (${source})` : ''}`)
    })
    page.on('pageerror', (error) => this.#add('error', `Uncaught ${error.stack || error.message}`))
    page.on('download', () => this.#event('A download was refused.'))
    // With a listener, the system's file dialog never opens.
    page.on('filechooser', () => this.#event('A file chooser was refused: files cannot be uploaded.'))
    page.on('dialog', (dialog) => {
      this.#event(`A dialog (${dialog.type()}) was accepted: ${dialog.message()}`)
      dialog.accept().catch(() => {})
    })
  }

  /** What the model should know of without asking, since the last call. */
  takeNotices(): string[] {
    const notices = [
      ...this.#events,
      ...(this.#errors ? [`New console errors: ${this.#errors} (browser_console).`] : []),
    ]
    this.#events = []
    this.#errors = 0
    return notices
  }

  #add(type: string, text: string): void {
    if (type === 'error') this.#errors++
    this.lines.write(`[${type}] ${this.#scrubber.scrub(text)}\n`)
  }

  #event(text: string): void {
    const start = this.lines.position
    this.#add('browser', text)
    if (this.#events.length < 5) this.#events.push(this.lines.tail(5, start))
  }
}
