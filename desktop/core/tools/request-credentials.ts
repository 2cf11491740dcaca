import { CredentialRequest } from '../../../shared-schema/credentials.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { textOf } from '../base/errors.ts'
import { asName } from '../secrets/marker.ts'
import { saysPublished, steersPrograms } from '../secrets/values/names.ts'
import { defineTool, type ToolContext } from './tool.ts'

const PLATFORM = /FIREBASE|IDENTITY_(?:PLATFORM|TOOLKIT)|(?:^|_)(?:GIP|GCP|GCLOUD|COFRE)(?:_|$)|GOOGLE_CLOUD/
const ACCOUNT = /SERVICE_?ACCOUNT|CONTA_DE_SERVI|APPLICATION_CREDENTIALS|ADMIN_?SDK/
const ACCOUNT_PART =
  /PRIVATE_KEY|CLIENT_EMAIL|(?:^|_)SA(?:_|$)|ADMIN_(?:KEY|JSON|CONFIG)|CREDENTIALS?(?:_JSON)?$/
/** Other products have service accounts too, and those are the user's own. */
const OTHER_PRODUCT =
  /SHEETS|DRIVE|CALENDAR|GMAIL|ANALYTICS|BIG_?QUERY|VERTEX|PLAY|1_?PASSWORD|KUBERNETES|GRAFANA/

function asksForServiceAccount({ serviceName, fields }: CredentialRequest): boolean {
  const service = asName(serviceName)
  return fields.some(({ id, label }) => {
    const all = `${service}_${id}_${asName(label)}`
    if (PLATFORM.test(all))
      return ACCOUNT.test(all) || ACCOUNT_PART.test(id) || ACCOUNT_PART.test(asName(label))
    return ACCOUNT.test(all) && !OTHER_PRODUCT.test(all)
  })
}

/** Lends those of a card's names that have a host, and only from its own file. Warns of server keys with none. */
async function lendSaved(
  names: string[],
  file: string,
  { broker, workbench, session, signal }: ToolContext<'broker' | 'workbench'>,
): Promise<Localized[]> {
  const proposals = await broker.propose(names)
  const loans = proposals.flatMap((proposal) => proposal.loans)
  broker.grant(
    loans.filter((loan) => loan.file === file),
    session.id,
  )
  await workbench.followLoans(signal)
  return proposals.flatMap(({ name, problem }) =>
    problem?.code === 'needs-host' && !saysPublished(name) ? [problem.text] : [],
  )
}

export const requestCredentialsTool = defineTool({
  name: 'request_credentials',
  description:
    'Show the user a form for API keys or other credentials. The values are saved to .env and you never see them: ' +
    'you are told only which names were written. Each field id is an environment variable name. ' +
    'Give file only where a package loads its own dotenv file. If there is a .env.example, Cofre adds the names to it. ' +
    'Never give a secret a name that ships to the browser (VITE_…, NEXT_PUBLIC_…). For Firebase sign-in, use provision_auth.',
  schema: CredentialRequest,
  uses: ['secrets', 'broker', 'workbench'],
  effects: () => [],
  async run(request, context) {
    const { secrets, showCard } = context
    if (asksForServiceAccount(request)) {
      throw new Error(
        'A service account is never asked for: it stays in the platform\'s worker. Call provision_auth with provider "gip", ' +
          'which writes the public Firebase config to .env. Verifying ID tokens needs only the project id.',
      )
    }
    const steering = request.fields.map(({ id }) => id).filter(steersPrograms)
    if (steering.length) {
      throw new Error(
        `${steering.join(', ')}: not a credential. Such a name changes how programs run, so a card cannot ask for it. ` +
          'The user can set it with `cofre env set`.',
      )
    }
    const editor = await secrets.editor()
    const file = editor.choose(request.file)
    // A tracked `.env` is a mistake, which the card offers to mend. Any other is tracked on purpose.
    if (file !== '.env' && (await editor.isTracked(file))) {
      throw new Error(
        `git tracks ${file}, so it must hold no secret. Ask for a file that git ignores, such as .env.local.`,
      )
    }
    const answer = await showCard({ ...request, file: file === '.env' ? undefined : file })
    if (!answer) return { text: 'The user cancelled. Nothing was saved.' }
    const { lend, ...saved } = answer
    const namesThatAre = (...statuses: string[]) =>
      saved.outcomes.filter(({ status }) => statuses.includes(status)).map(({ name }) => name)
    context.broker.noteAsked(file, namesThatAre('written'))
    if (lend) {
      const lending = lendSaved(namesThatAre('written', 'kept'), file, context)
      saved.warnings.push(...(await lending.catch((error: unknown) => [textOf(error)])))
    }
    return {
      text: saved.outcomes.map(({ name, status }) => `${name}: ${status}`).join(', '),
      view: { kind: 'credentials', ...saved },
    }
  },
})
