import { html, raw } from 'hono/html'
import type { CredentialField } from '../../../shared-schema/credentials.ts'
import type { EventOf } from '../../../shared-schema/session.ts'
import type { Localized } from '../../../shared-schema/text.ts'

export const STYLE = `:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
main { max-width: 30rem; margin: 10vh auto; padding: 0 1rem }
h1 { font-size: 1.3rem; margin: 0 } form { display: grid; gap: 1rem; margin-top: 1.5rem }
p, small { margin: 0; opacity: .8 } label > b, small { display: block }
textarea { -webkit-text-security: disc }
textarea, input:not([type=checkbox]) { box-sizing: border-box; width: 100%; padding: .5rem; font: 14px ui-monospace, monospace }
button { padding: .5rem 1rem; margin-right: .5rem; font: inherit }
[role=alert] { border-left: 3px solid #c2410c; padding: .5rem .75rem; opacity: 1; white-space: pre-line }`

/** An input would drop the line breaks of a private key, so such a paste turns it into a text area. */
export const SCRIPT = `addEventListener('paste', (event) => {
  const value = event.clipboardData.getData('text').trim()
  if (event.target.localName !== 'input' || !value.includes('\\n')) return
  event.preventDefault()
  const area = document.createElement('textarea')
  event.target.replaceWith(Object.assign(area, { name: event.target.name, value, rows: 4, spellcheck: false }))
  area.focus()
})`

export type Language = keyof Localized

export interface Attempt {
  values: Record<string, string>
  problem: Localized
  /** The way past the problem that the user may tick. */
  consent?: 'acceptWarnings' | 'untrack'
  /** Those that they have ticked already. */
  given: string[]
}

const CONSENTS = {
  acceptWarnings: { en: 'Save anyway', pt: 'Salvar mesmo assim' },
  untrack: {
    en: 'Stop tracking the file in git, then save',
    pt: 'Parar de rastrear o arquivo no git e salvar',
  },
}

const page = (language: Language, title: string, body: unknown) =>
  html`<!doctype html>
    <html lang="${language}">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width" />
      <title>${title}</title>
      ${raw(`<style>${STYLE}</style><script>${SCRIPT}</script>`)}
      <main>
        <h1>${title}</h1>
        ${body}
      </main>
    </html>`

export function messagePage(language: Language, title: Localized, notes: Localized[] = []) {
  const back = {
    en: 'You can close this page, and go back to your editor.',
    pt: 'Você pode fechar esta página e voltar ao editor.',
  }
  return page(
    language,
    title[language],
    [...notes, back].map((note) => html`<p>${note[language]}</p>`),
  )
}

export function cardPage(language: Language, card: EventOf<'credentials'>, attempt?: Attempt) {
  const t = (en: string, pt: string) => ({ en, pt })[language]
  const file = card.file ?? '.env'
  function field({ id, label, type, required, helperText }: CredentialField) {
    const isSet = card.alreadySet.includes(id)
    const hint = isSet
      ? t('Already set. Leave it empty to keep it.', 'Já definido. Deixe vazio para manter.')
      : required
        ? ''
        : t('Optional.', 'Opcional.')
    const value = attempt?.values[id]
    const control = value?.includes('\n')
      ? html`<textarea name="${id}" rows="4" spellcheck="false">${value}</textarea>`
      : html`<input
          name="${id}"
          type="${type}"
          value="${value}"
          autocomplete="off"
          spellcheck="false"
          ${required && !isSet && 'required'}
        />`
    return html`<label>
      <b>${label}</b><small><code>${id}</code> ${helperText} ${hint}</small>
      ${control}
    </label>`
  }
  const consents = Object.entries(CONSENTS).filter(
    ([name]) => name === attempt?.consent || attempt?.given.includes(name),
  )
  return page(
    language,
    t(`Credentials for ${card.serviceName}`, `Credenciais de ${card.serviceName}`),
    html`<p>
        ${t(`They go to ${file}. Neither the model nor your editor sees them.`, `Elas vão para ${file}. Nem o modelo nem o editor as veem.`)}
      </p>
      <form method="post">
        ${card.fields.map(field)} ${attempt && html`<p role="alert">${attempt.problem[language]}</p>`}
        ${consents.map(([name, label]) => html`<label><input type="checkbox" name="${name}" ${attempt?.given.includes(name) && 'checked'} /> ${label[language]}</label>`)}
        <div>
          <button>${t(`Save to ${file}`, `Salvar em ${file}`)}</button>
          <button name="cancel" value="yes" formnovalidate>${t('Cancel', 'Cancelar')}</button>
        </div>
      </form>`,
  )
}
