import { dirname, join } from 'node:path'
import type { Localized } from '../../../shared-schema/text.ts'
import { strictest, type Judgement } from '../../../shared-schema/verdict.ts'
import { isInside } from '../base/fs.ts'
import { statsOf } from '../files/locate.ts'
import type { PathClass } from '../files/path-class.ts'
import type { Paths, Target } from '../files/paths.ts'
import { walk } from '../files/walk.ts'
import { type Effect, ONLY_READS, type Ruling } from './effects.ts'
import { changesGitControls } from './git-controls.ts'

type PathEffect = Exclude<Effect, { kind: 'command' | 'action' }>

const ORDINARY = {
  read: ONLY_READS,
  write: { verdict: 'diff', reason: { en: 'It changes a file.', pt: 'Altera um arquivo.' } },
  delete: { verdict: 'ask', reason: { en: 'It deletes a file.', pt: 'Exclui um arquivo.' } },
  move: { verdict: 'ask', reason: { en: 'It moves a file.', pt: 'Move um arquivo.' } },
} satisfies Record<PathEffect['kind'], Judgement>

const say = (verdict: Judgement['verdict'], reason: Localized): Judgement => ({ verdict, reason })

function classVerdict(name: string, { class: found, kind, rule, reason }: PathClass): Ruling[] {
  if (found === 'open') return []
  if (found === 'guarded')
    return [
      say('forced', { en: `${name} is guarded. ${reason.en}`, pt: `${name} é protegido. ${reason.pt}` }),
    ]
  const refusal = say('deny', { en: `${name} is sealed. ${reason.en}`, pt: `${name} é selado. ${reason.pt}` })
  return [kind === 'source' && rule === 'word' ? { ...refusal, sealedSource: name } : refusal]
}

/** What stands in the way of using a path; nothing for an open one in the project. */
export function objections(target: Target): Judgement[] {
  const { shown, real, entry } = target
  const found = classVerdict(shown, target)
  if (!target.outside) return found
  const name = real === entry ? shown : `${shown} (${real})`
  return [
    ...found,
    say('forced', { en: `${name} is outside the project.`, pt: `${name} fica fora do projeto.` }),
  ]
}

/** Moving or deleting a folder does the same to every file in it. */
function judgeContents(paths: Paths, from: Target, to?: Target): Judgement[] {
  if (Object.values(paths.folders).some((folder) => isInside(from.entry, folder))) {
    return [
      say('deny', {
        en: `${from.shown} holds the project, the home folder or Cofre's data folder, so it cannot be moved or deleted. Name the files instead.`,
        pt: `${from.shown} contém o projeto, a pasta pessoal ou a pasta de dados do Cofre, por isso não pode ser movido nem excluído.`,
      }),
    ]
  }
  let worst: Judgement | undefined
  for (const file of walk(from.entry)) {
    const path = join(from.entry, file)
    const found = classVerdict(
      paths.show(path),
      paths.isAlias(path) ? paths.classify(path) : paths.byName(path),
    )
    if (to) found.push(...classVerdict(join(to.shown, file), paths.byName(join(to.entry, file))))
    if (!to && !worst) {
      worst = say('forced', {
        en: `It deletes the folder ${from.shown} and all that is in it.`,
        pt: `Exclui a pasta ${from.shown} e tudo o que há nela.`,
      })
    }
    for (const judgement of found) worst = worst ? strictest(worst, judgement) : judgement
    if (worst?.verdict === 'deny') break
  }
  return worst ? [worst] : []
}

/** Diagnostics run the project's compiler and linter with no prompt, so changing a package needs one. */
function changesPackage({ real, shown }: Target, root: string): Judgement[] {
  if (!/\/node_modules(?:\/|$)/i.test(real.slice(root.length))) return []
  return [
    say('forced', {
      en: `${shown} is part of an installed package, whose code can run with no prompt.`,
      pt: `${shown} faz parte de um pacote instalado, cujo código pode rodar sem aprovação.`,
    }),
  ]
}

/** A folder may have a dotenv file's name, as Python's `.env` does, but a new one would block that file. */
function takesDotenvName(paths: Paths, folder: string): Judgement[] {
  if (statsOf(folder)) return []
  const found = paths.byName(folder)
  return found.rule === 'dotenv'
    ? classVerdict(paths.show(folder), found)
    : takesDotenvName(paths, dirname(folder))
}

export function judgePath(paths: Paths, effect: PathEffect): Judgement {
  const from = paths.classify(effect.kind === 'move' ? effect.from : effect.path)
  const folder = statsOf(from.entry)?.isDirectory() ?? false
  const to = effect.kind === 'move' ? paths.classify(effect.to, { folder }) : undefined
  const made = effect.kind === 'write' ? from : to
  const changed = effect.kind === 'read' ? [] : [from, ...(to ? [to] : [])]
  const found = strictest<Judgement>(
    ORDINARY[effect.kind],
    ...objections(from),
    ...(to ? objections(to) : []),
    ...changed.flatMap((target) => changesGitControls(target, paths.folders.root, folder && Boolean(to))),
    ...(made ? [...changesPackage(made, paths.folders.root), ...takesDotenvName(paths, made.real)] : []),
  )
  const whole = folder && (effect.kind === 'move' || effect.kind === 'delete')
  return whole && found.verdict !== 'deny' ? strictest(found, ...judgeContents(paths, from, to)) : found
}
