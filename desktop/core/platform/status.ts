import type { FirebaseStatus, SignInCheck } from '../../../shared-schema/firebase.ts'
import { ProvisionReply } from '../../../shared-schema/platform.ts'
import { PROBLEMS } from '../../../shared-schema/problems.ts'
import type { TenantDetail } from '../../../shared-schema/tenants.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { textOf } from '../base/errors.ts'
import { shadowsOf } from '../secrets/dotenv/loaders.ts'
import { adminClient } from './admin-client.ts'
import { sharedWith } from './copies.ts'
import { EMULATOR_NAME } from './local/protocol.ts'
import { readProjectId } from './project-identity.ts'
import { findTenantId, platformValues, tenantValues } from './project-tenant.ts'
import type { ProvisionParts } from './provision.ts'

const NAMES = Object.keys(ProvisionReply.shape)

const incomplete = (names: string[]): Localized => ({
  en: `.env lacks ${names.join(', ')}. Set it up again.`,
  pt: `Falta no .env: ${names.join(', ')}. Configure de novo.`,
})
const ELSEWHERE = {
  en: '.env points to another platform than the one that Cofre uses. Connect that one, or set it up again to move the project here.',
  pt: 'O .env aponta para uma plataforma diferente da que o Cofre usa. Conecte aquela ou configure de novo para trazer o projeto para esta.',
}
const OTHER_TENANT = {
  en: 'The tenant in .env is not the one that your account has for this project: it was purged, or is someone else’s. Set it up again to use your own.',
  pt: 'O tenant do .env não é o que sua conta tem para este projeto: ele foi removido ou é de outra pessoa. Configure de novo para usar o seu.',
}
const NO_ANSWER = {
  en: 'Google did not confirm the tenant’s state.',
  pt: 'O Google não confirmou o estado do tenant.',
}
const NO_METHOD = {
  en: 'Every sign-in method of this tenant is off. An admin can turn one on under Tenants.',
  pt: 'Todos os métodos de login deste tenant estão desligados. Um administrador pode ativar um em Tenants.',
}

const broken = ({ en, pt }: Localized): SignInCheck => ({ state: 'broken', problem: { en, pt } })
const unchecked = (problem: Localized): SignInCheck => ({ state: 'unchecked', problem })

/** Changes nothing at the platform, and never starts the local one. No value of `.env` is sent anywhere. */
export async function firebaseStatus(parts: ProvisionParts): Promise<FirebaseStatus> {
  const names = await parts.secrets.names()
  const missing = NAMES.filter((name) => !names.includes(name))
  const emulated = names.includes(EMULATOR_NAME)
  const status = { configured: !missing.length, emulated, sharedWith: [] }
  // The other names are common in projects that have a Firebase project of their own.
  if (!Object.keys(tenantValues()).some((name) => names.includes(name))) return { ...status, state: 'absent' }
  try {
    const shared = sharedWith(parts.host, parts.place.root)
    const check = missing.length ? broken(incomplete(missing)) : await checkValues(parts, emulated)
    return { ...status, ...check, sharedWith: shared }
  } catch (error) {
    return { ...status, ...unchecked(textOf(error)) }
  }
}

async function checkValues(
  { place, platform, secrets }: ProvisionParts,
  emulated: boolean,
): Promise<SignInCheck> {
  if (!platform.deployedUrl && !emulated) return unchecked(ELSEWHERE)
  if (!platform.deployedUrl && !platform.local.url) return { state: 'stopped' }
  const client = await platform.client()
  const values = await platformValues(client)
  if (values[EMULATOR_NAME] && !emulated) return unchecked(ELSEWHERE)
  if ((await secrets.conflicts(values)).length) return unchecked(ELSEWHERE)

  const projectId = readProjectId(place.root)
  const tenantId = projectId && (await findTenantId(client, projectId))
  if (!tenantId || (await secrets.conflicts(tenantValues(tenantId))).length) return unchecked(OTHER_TENANT)

  const admin = adminClient(platform)
  const tenant = await admin.show('mine', tenantId)
  const fault = faultOf(tenant)
  if (fault) return fault
  const hasMethod =
    Object.values(tenant.signIn ?? {}).includes(true) || (await admin.providers(tenantId)).enabled.length > 0
  if (!hasMethod) return { ...broken(NO_METHOD), tenantId }
  const [shadow] = shadowsOf(place.root, '.env', [...NAMES, EMULATOR_NAME])
  return { ...(shadow ? unchecked(shadow.message) : { state: 'ready' }), tenantId }
}

function faultOf({ state, blocked, signIn }: TenantDetail): SignInCheck | undefined {
  if (state === 'deleted') return broken(PROBLEMS['tenant-deleted'])
  if (state === 'disabled' || blocked) return broken(PROBLEMS['tenant-disabled'])
  return signIn ? undefined : unchecked(NO_ANSWER)
}
