// The providers that the user has set up, and their keys.
import { recognised } from '../../../shared-schema/providers.ts'
import type { ModelChoice, ModelEndpoint, Settings } from '../../../shared-schema/settings.ts'
import type { Host } from '../base/host.ts'

/** A key belongs to one server, so that changing the address never sends it to another. */
export const keyName = ({ baseUrl }: ModelEndpoint) => `model key for ${new URL(baseUrl).origin}`

/** Each with the model last used there, the one in use first. */
export const savedChoices = ({ model, otherModels = [] }: Settings): ModelChoice[] =>
  model ? [model, ...otherModels] : otherModels

function isSame(...endpoints: [ModelEndpoint, ModelEndpoint]): boolean {
  const [a, b] = [recognised(endpoints[0]), recognised(endpoints[1])]
  return a.provider === b.provider && a.baseUrl === b.baseUrl
}

function update(host: Host, change: (settings: Settings) => Partial<Settings>): void {
  host.settings.update((settings) => ({ ...settings, ...change(settings) }))
  host.events.emit({ type: 'changed', topic: 'settings' })
}

/** With no `key` the stored one stays; an empty one removes it. */
export async function chooseModel(host: Host, choice: ModelChoice, key: string | undefined): Promise<void> {
  if (key) await host.keys.set(keyName(choice), key)
  else if (key === '') await host.keys.delete(keyName(choice))
  update(host, (settings) => ({
    model: choice,
    otherModels: savedChoices(settings).filter((saved) => !isSame(saved, choice)),
  }))
}

export async function removeKey(host: Host, endpoint: ModelEndpoint): Promise<void> {
  await host.keys.delete(keyName(endpoint))
  host.events.emit({ type: 'changed', topic: 'settings' })
}

/** If it was in use, no other takes its place: only the user decides where their code goes. */
export async function removeProvider(host: Host, endpoint: ModelEndpoint): Promise<void> {
  const stays = (saved: ModelChoice) => !isSame(saved, endpoint)
  const others = savedChoices(host.settings.read()).filter(stays)
  if (!others.some((saved) => keyName(saved) === keyName(endpoint))) await host.keys.delete(keyName(endpoint))
  update(host, ({ model, otherModels }) => ({
    model: model && stays(model) ? model : undefined,
    otherModels: otherModels?.filter(stays),
  }))
}
