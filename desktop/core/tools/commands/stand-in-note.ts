import { zoneOfFile } from '../../files/generated-folders.ts'
import { someOf } from '../../files/listing.ts'
import { STAND_IN_TAG } from '../../secrets/scrub/key-shapes.ts'
import type { ToolContext } from '../tool.ts'

const MAX_NAMES = 20

/** How services say that a login is wrong. `curl` and many scripts print this, and still exit with 0. */
const REJECTED =
  /authentication (?:failed|error)|access denied for user|WRONGPASS|(?:invalid|incorrect)[ _-](?:x-)?api[ _-]?key|HTTP\/[\d.]+ 401/i
const ABOUT_CREDENTIALS =
  /\b40[13]\b|unauthori[sz]ed|forbidden|authenticat|\bauth\b|NOAUTH|credential|password|api[ _-]?key|access[ _-]?key|secret|signature|decrypt|(?:login|sign.in) failed|(?:invalid|bad|wrong|expired|rejected)\W+(?:\w+\W+)?(?:key|token|login|MAC)\b|\b(?:key|token) (?:is |was )?(?:invalid|rejected|refused)/i

/** The sandbox has its own note on these, and they name a covered file for another reason. */
const WRITE_REFUSED = /read-only file system|resource busy|EROFS|EBUSY/i

/** drizzle-kit fails on a wrong password without a word. */
const MIGRATION = /migrat|\bdb:\w|drizzle-kit/i
const DATABASE_LOGIN = /DATABASE|POSTGRES|MYSQL|(?:^|_)(?:DB_|PG)/

/** A test that passed, or a line of the app's own access log. An app with sign-in prints these words in every run. */
const ROUTINE =
  /[✓✔√] |^\s*(?:PASS|ok \d+) | PASSED\b|\.\.\. ok$|\b(?:GET|POST|PUT|PATCH|DELETE) \/\S* (?:HTTP\S+ )?\d{3}\b/

/** Says which values were stand-ins, if a command's output suggests that this is why it failed. */
export async function standInNote(
  { command, output, failed, hidden }: { command: string; output: string; failed: boolean; hidden: string[] },
  { files, secrets, broker, session }: ToolContext<'files' | 'secrets' | 'broker'>,
): Promise<string | undefined> {
  if ((!failed || WRITE_REFUSED.test(output)) && !REJECTED.test(output)) return undefined
  const covered = (await files.current()).filter(({ path }) => hidden.includes(path))
  const lent = await broker.list(session.id)
  const names = covered.flatMap(({ path, kind, aliasOf }) => {
    if (aliasOf || zoneOfFile(path) !== 'own' || (kind !== 'dotenv' && kind !== 'credentials')) return []
    if (kind === 'credentials') return [{ word: path, label: `the secrets in ${path}` }]
    return secrets
      .variables(path)
      .filter(
        ({ name, state }) =>
          state === 'secret' && !lent.some((loan) => loan.name === name && loan.file === path),
      )
      .map(({ name }) => ({ word: name, label: path === '.env' ? name : `${name} (${path})` }))
  })
  const mayLackLogin = MIGRATION.test(command) && !lent.some(({ name }) => DATABASE_LOGIN.test(name))
  const mentioned = names.filter(
    ({ word }) =>
      output.includes(word) || command.includes(word) || (mayLackLogin && DATABASE_LOGIN.test(word)),
  )
  const mayBeWhy =
    mentioned.length > 0 ||
    output.includes(STAND_IN_TAG) ||
    REJECTED.test(output) ||
    output.split('\n').some((line) => ABOUT_CREDENTIALS.test(line) && !ROUTINE.test(line))
  if (!names.length || !mayBeWhy) return undefined
  const labels = [...new Set([...mentioned, ...names])].map(({ label }) => label)
  return (
    `These were stand-ins, not the real values: ${someOf(labels, MAX_NAMES)}. If that is why it failed, ` +
    'call use_credentials with those that it needs, and run it again. For what cannot be lent, ' +
    'the user can run the command outside the sandbox, or mark a dotenv value that is no secret as public.'
  )
}
