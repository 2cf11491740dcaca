import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Localized } from '../../../../shared-schema/text.ts'
import { readSmall } from '../../base/fs.ts'
import type { Host } from '../../base/host.ts'
import { ownedName } from '../../base/owner.ts'
import type { Repository } from '../../git/layout.ts'
import { allowedSettings, judgeSetting, parseSettings } from '../../git/setting-rules.ts'
import type { Parts } from '../parts.ts'
import type { Mount } from '../plan.ts'
import type { Ask } from '../request.ts'
import { BY_HAND } from './shim.ts'

const REASON: Localized = {
  en: 'Your own git will follow this setting, outside the sandbox. If you decline, the settings stay as they are.',
  pt: 'O seu git seguirá esta configuração, fora da sandbox. Se você recusar, as configurações ficam como estão.',
}

/** Saves what a command changed in its copy of the settings, key by key. Gives a note on each that it did not. */
async function saveSettings(
  host: Host,
  { top }: Repository,
  texts: { before: string; after: string },
  ask: Ask,
): Promise<string[]> {
  const [before, after] = await Promise.all(
    [texts.before, texts.after].map((text) => parseSettings(host, top, text)),
  )
  if (!before || !after) return ["The command damaged its copy of git's settings, so none were saved."]
  const notes: string[] = []
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const values = after.get(key) ?? []
    if (values.join('\0') === before.get(key)?.join('\0')) continue
    const [value] = values
    const { allowed, question } = judgeSetting(texts.before, key, values)
    if (!allowed) notes.push(`The git setting ${key} was not changed: a command may not do that. ${BY_HAND}`)
    else if (question && !(await ask({ question, reason: REASON }))) {
      notes.push(`The git setting ${key} was not saved: the user did not allow it.`)
    } else {
      const change = value === undefined ? ['--unset-all', key] : ['--replace-all', key, value]
      const { exitCode, stderr } = await host.git(top, ['config', '--local', ...change], { write: true })
      // 5 is a key that was already gone.
      if (exitCode && exitCode !== 5) notes.push(`The git setting ${key} was not saved: ${stderr.trim()}`)
    }
  }
  return notes
}

/** Turns the mount over a repository's settings into a copy of the command's own, which the shim writes at `path`. */
export function copySettings(
  { host, scratch }: Parts,
  mounts: Mount[],
  repository: Repository,
  path: string,
) {
  const { commonDir } = repository
  const folder = scratch.folder('config')
  const shown = mounts.find(({ path }) => path === join(commonDir, 'config'))
  // Worktrees share their settings, so another may have made the copy.
  if (!shown?.source || shown.source.startsWith(folder)) return undefined
  const before = readSmall(shown.source)
  const source = join(folder, ownedName())
  writeFileSync(source, before)
  Object.assign(shown, { source, perCommand: true })
  mounts.push({ path, as: 'write', source, perCommand: true })
  const save = async (ask: Ask) => {
    const after = readSmall(source)
    rmSync(source, { force: true })
    return after === before ? [] : saveSettings(host, repository, { before, after }, ask)
  }
  return { commonDir, path, allowed: allowedSettings(before), save }
}
