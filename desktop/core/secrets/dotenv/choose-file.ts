import { dirname, join, relative, resolve } from 'node:path'
import { CofreError } from '../../base/errors.ts'
import { isInside, realPathOf, statOf } from '../../base/fs.ts'
import { zoneOfFile } from '../../files/generated-folders.ts'
import { classifyName } from '../../files/path-class.ts'
import { envTarget } from './env-file.ts'
import { explained } from './problems.ts'

/** Bundlers copy these folders into the site as they are, and git's folder is not the project's to fill. */
const PUBLISHED = /(?:^|\/)(?:public|public_html|static|wwwroot|\.git)\//i

/** Whether values belong in a file, by its path in the project. */
const isOwnDotenv = (path: string): boolean =>
  classifyName(path).kind === 'dotenv' && zoneOfFile(path) === 'own' && !PUBLISHED.test(path)

/** The real path in the project of the dotenv file that a card or a command names. Throws for any other file. */
export function chooseFile(root: string, given = '.env'): string {
  const refuse = (en: string, pt: string) =>
    new CofreError({ en: `${given} ${en}`, pt: `${given} ${pt}` }, { kind: 'invalid', code: 'env-file' })

  function check(path: string): string {
    if (!isInside(root, path)) throw refuse('is outside the project.', 'fica fora do projeto.')
    const file = relative(root, path)
    const { kind } = classifyName(file)
    if (kind === 'template') {
      throw refuse(
        'is a template, which is committed and must hold no value. Use the file that it describes, such as .env.',
        'é um modelo, que vai para o git e não deve ter valores. Use o arquivo que ele descreve, como o .env.',
      )
    }
    if (kind !== 'dotenv' || /[\p{C}\\]/u.test(file)) {
      throw refuse(
        'is not a dotenv file. Use a name such as .env, .env.local or apps/web/.env.',
        'não é um arquivo dotenv. Use um nome como .env, .env.local ou apps/web/.env.',
      )
    }
    if (isOwnDotenv(file)) return file
    throw refuse(
      'is in a folder that is generated or published, where a secret is not safe.',
      'fica em uma pasta gerada ou publicada, onde um segredo não está seguro.',
    )
  }

  const file = check(resolve(root, given))
  // The user's own `.env` may be a link to anywhere.
  if (file === '.env') return file
  const folder = realPathOf(join(root, dirname(file)))
  if (!folder || !statOf(folder)?.isDirectory()) {
    throw refuse('is in a folder that does not exist.', 'fica em uma pasta que não existe.')
  }
  try {
    const target = envTarget(root, file)
    return target === realPathOf(join(root, '.env')) ? '.env' : check(target)
  } catch (error) {
    throw explained(error, file)
  }
}
