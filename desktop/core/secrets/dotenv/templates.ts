import { basename, dirname, join } from 'node:path'
import type { Localized } from '../../../../shared-schema/text.ts'
import { messageOf } from '../../base/errors.ts'
import { readSmall, statOf } from '../../base/fs.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import type { SensitiveFile } from '../../files/sensitive-files.ts'
import { entriesOf } from './entries.ts'
import { appendLines } from './lines.ts'

/** A link could lead to a real `.env`, or out of the project. */
export const templatesIn = (files: readonly SensitiveFile[]): string[] =>
  files
    .filter(
      ({ path, kind, aliasOf, target }) =>
        kind === 'template' && !aliasOf && !target && zoneOfFile(path) === 'own',
    )
    .map(({ path }) => path)

/** The file that a template describes: `.env.local` for `.env.local.example`, `.env` for `example.env`. */
export function describedBy(template: string): string {
  const name = basename(template).replace(/[-_.]?(?:example|sample|template|tmpl|dist)(?=(?:\.env)?$)/i, '')
  return join(dirname(template), name.replace(/^\.env\.env$/, '.env'))
}

/** A file's own template, or else its folder's general one. */
export const templateFor = (file: string, templates: string[]): string | undefined =>
  [file, join(dirname(file), '.env')]
    .map((described) => templates.find((template) => describedBy(template) === described))
    .find(Boolean)

export const newTemplateFor = (file: string): string =>
  join(dirname(file), basename(file).startsWith('.dev.vars') ? '.dev.vars.example' : '.env.example')

/** Adds the names that a template lacks, with no values. One that is there in a comment is not lacking. */
export function addToTemplate(
  root: string,
  template: string,
  names: string[],
): { added: boolean; warnings: Localized[] } {
  const path = join(root, template)
  try {
    if (statOf(path)?.isFile() === false) throw new Error('it is not a regular file')
    const text = readSmall(path)
    if (text.includes('\0')) throw new Error('it is not UTF-8')
    const listed = new Set(entriesOf(text.replace(/^\uFEFF?[ \t]*#+/gm, '')).map(({ name }) => name))
    const lines = names.filter((name) => !listed.has(name)).map((name) => `${name}=`)
    if (lines.length) appendLines(path, text, lines)
    return { added: lines.length > 0, warnings: [] }
  } catch (error) {
    const warning = {
      en: `The names could not be added to ${template} (${messageOf(error)}).`,
      pt: `Não foi possível adicionar os nomes ao ${template} (${messageOf(error)}).`,
    }
    return { added: false, warnings: [warning] }
  }
}
