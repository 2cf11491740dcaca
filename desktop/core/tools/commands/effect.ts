import type { Effect } from '../../permissions/effects.ts'
import { Refused } from '../../permissions/gate.ts'
import type { Permissions } from '../../permissions/permissions.ts'
import { notesIn } from '../editing/notes.ts'

/** A command's effect. One that can write is refused if it holds a marker: no diff would show where that lands. */
export async function commandEffect(
  effect: Extract<Effect, { kind: 'command' }>,
  permissions: Permissions,
): Promise<Effect[]> {
  const [note] = notesIn(effect.command)
  if (!note || /^(?:auto|deny)$/.test((await permissions.judge([effect])).verdict)) return [effect]
  throw new Refused({
    en: `This command holds ${note}, which is Cofre's own marker for something left out, and could write it over the real content. Use edit_file on the text around it, or have the code read the value from the environment.`,
    pt: `Este comando contém ${note}, que é a marca do próprio Cofre para algo omitido, e poderia gravá-la sobre o conteúdo real.`,
  })
}
