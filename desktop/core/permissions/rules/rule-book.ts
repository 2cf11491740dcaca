import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { RuleChanges, type RuleAction, type RuleView } from '../../../../shared-schema/rules.ts'
import { CofreError } from '../../base/errors.ts'
import type { Host } from '../../base/host.ts'
import { JsonStore } from '../../base/json-store.ts'
import { foldersOf, Paths } from '../../files/paths.ts'
import { judgeCommand } from '../command-verdict.ts'
import type { Ruling } from '../effects.ts'
import { DEFAULT_RULES } from './default-rules.ts'
import { problemOf } from './meaning.ts'
import { RULE_PROBLEMS } from './problems.ts'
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

  /** The list for the user. An earlier release accepted rules that do nothing, so those come with the reason. */
  view(): Promise<RuleView[]> {
    return Promise.all(
      this.list().map(async ({ id, pattern, reason, action, custom }) => {
        const unmatchable = custom ? await problemOf(pattern, this.#emptyProject) : undefined
        const problem = unmatchable ?? (custom && action === 'ordinary' ? RULE_PROBLEMS.ordinary : undefined)
        return { id, pattern, reason, action, custom, problem }
      }),
    )
  }

  /** The ruling on a command where no project is open. */
  judge(command: string): Promise<Ruling> {
    return judgeCommand({ command }, this.#emptyProject, this.list())
  }

  /** Turns down a rule that could never match, or would change nothing. */
  async add(text: string, action: RuleAction): Promise<void> {
    const pattern = /['"]/.test(text) ? text.trim() : text.trim().replace(/\s+/g, ' ')
    const problem = await problemOf(pattern, this.#emptyProject)
    if (problem) throw new CofreError(problem, { kind: 'invalid' })
    const { blockedBy } = await this.judge(pattern)
    const rules = this.list()
    if (rules.some((rule) => rule.pattern.split(', ').includes(pattern)))
      throw new CofreError(RULE_PROBLEMS.listed(pattern), { kind: 'conflict' })
    if (action === 'ordinary') throw new CofreError(RULE_PROBLEMS.ordinary, { kind: 'invalid' })
    if (action === 'ask' && blockedBy)
      throw new CofreError(RULE_PROBLEMS.blocked(blockedBy), { kind: 'conflict' })
    if (rules.filter(({ custom }) => custom).length >= MAX_ADDED)
      throw new CofreError(RULE_PROBLEMS.tooMany(MAX_ADDED), { kind: 'invalid' })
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

  get #emptyProject(): Paths {
    return new Paths(foldersOf(this.#host, '/empty/project'), [])
  }

  #update(change: (now: RuleChanges) => RuleChanges): void {
    this.#store.update(change)
    this.#host.events.emit({ type: 'changed', topic: 'rules' })
  }
}
