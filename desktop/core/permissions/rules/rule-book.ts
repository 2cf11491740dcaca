import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { RuleChanges, type RuleAction } from '../../../../shared-schema/rules.ts'
import { CofreError } from '../../base/errors.ts'
import type { Host } from '../../base/host.ts'
import { JsonStore } from '../../base/json-store.ts'
import { DEFAULT_RULES } from './default-rules.ts'
import type { ActiveRule } from './rule.ts'

const MAX_ADDED = 500
const NO_CHANGES: RuleChanges = { version: 1, changed: {}, added: [] }
const OWN_REASON = {
  en: 'It is on your own list of dangerous commands.',
  pt: 'Está na sua própria lista de comandos perigosos.',
}

/** The dangerous-command list: the defaults, with the user's changes. It holds for every project. */
export class RuleBook {
  readonly #host: Host
  readonly #store: JsonStore<RuleChanges>

  constructor(host: Host) {
    this.#host = host
    this.#store = new JsonStore(join(host.home, 'rules.json'), RuleChanges, NO_CHANGES)
  }

  list(): ActiveRule[] {
    const { changed, added } = this.#store.read()
    return [
      ...added.map((rule) => ({ ...rule, reason: OWN_REASON, custom: true })),
      ...DEFAULT_RULES.flatMap(({ id, pattern, reason, forms }) => {
        const action = changed[id] ?? 'ask'
        return action === 'removed' ? [] : [{ id, pattern, reason, forms, action, custom: false }]
      }),
    ]
  }

  get isDefault(): boolean {
    const { changed, added } = this.#store.read()
    return !added.length && Object.values(changed).every((action) => action === 'ask')
  }

  add(text: string, action: RuleAction): void {
    const pattern = text.trim().replace(/\s+/g, ' ')
    if (/^[-*]|[|;&<>$`'"\\()]/.test(pattern)) {
      throw new CofreError(
        {
          en: 'A rule is one program with its subcommands and options, such as "docker compose down -v": no quotes, pipes or variables.',
          pt: 'Uma regra é um programa com seus subcomandos e opções, como "docker compose down -v": sem aspas, pipes nem variáveis.',
        },
        { kind: 'invalid' },
      )
    }
    const rules = this.list()
    if (rules.some((rule) => rule.pattern.split(', ').includes(pattern))) {
      throw new CofreError(
        { en: `"${pattern}" is already on the list.`, pt: `"${pattern}" já está na lista.` },
        { kind: 'conflict' },
      )
    }
    if (rules.filter(({ custom }) => custom).length >= MAX_ADDED) {
      throw new CofreError(
        {
          en: `The list takes up to ${MAX_ADDED} rules of your own.`,
          pt: `A lista aceita até ${MAX_ADDED} regras suas.`,
        },
        { kind: 'invalid' },
      )
    }
    this.#update((now) => ({ ...now, added: [{ id: randomUUID(), pattern, action }, ...now.added] }))
  }

  change(id: string, action: RuleAction | 'removed'): void {
    const rule = this.list().find((listed) => listed.id === id)
    if (!rule)
      throw new CofreError(
        { en: 'There is no such rule.', pt: 'Essa regra não existe.' },
        { kind: 'not-found' },
      )
    this.#update((now) => {
      if (!rule.custom) return { ...now, changed: { ...now.changed, [id]: action } }
      return {
        ...now,
        added: now.added.flatMap((own) =>
          own.id !== id ? own : action === 'removed' ? [] : { ...own, action },
        ),
      }
    })
  }

  reset(): void {
    this.#update(() => NO_CHANGES)
  }

  #update(change: (now: RuleChanges) => RuleChanges): void {
    this.#store.update(change)
    this.#host.events.emit({ type: 'changed', topic: 'rules' })
  }
}
