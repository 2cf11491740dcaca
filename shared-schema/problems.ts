import * as z from 'zod'

/** Every way in which the worker refuses or fails, by its stable code, with what to do next. */
export const PROBLEMS = {
  'invalid-request': {
    status: 400,
    en: 'The platform did not accept the request. Correct it and send it again.',
    pt: 'A plataforma não aceitou a solicitação. Corrija-a e envie de novo.',
  },
  unauthenticated: {
    status: 401,
    en: 'Sign in to the platform with a platform account, then try again.',
    pt: 'Entre na plataforma com uma conta da plataforma e tente de novo.',
  },
  'token-expired': {
    status: 401,
    en: 'Your sign-in has expired. Sign in again.',
    pt: 'Sua sessão expirou. Entre de novo.',
  },
  'token-revoked': {
    status: 401,
    en: 'Your sign-in was revoked, or the account was disabled. Sign in again.',
    pt: 'Sua sessão foi revogada ou a conta foi desativada. Entre de novo.',
  },
  'email-unverified': {
    status: 403,
    en: 'Open the link in the verification e-mail, then try again.',
    pt: 'Abra o link do e-mail de verificação e tente de novo.',
  },
  'admin-only': {
    status: 403,
    en: 'Only a platform admin can do this. Ask one.',
    pt: 'Só um administrador da plataforma pode fazer isso. Peça a um deles.',
  },
  'user-quota': {
    status: 403,
    en: 'You have reached your quota of tenants (deleted ones count until they are purged). Ask an admin to raise it.',
    pt: 'Você atingiu sua cota de tenants (os excluídos contam até a remoção definitiva). Peça a um administrador para aumentá-la.',
  },
  'platform-quota': {
    status: 403,
    en: 'The platform is full. Ask its operator to raise TOTAL_TENANT_QUOTA.',
    pt: 'A plataforma está cheia. Peça a quem a opera para aumentar TOTAL_TENANT_QUOTA.',
  },
  'not-found': {
    status: 404,
    en: 'The platform has no such route. Check its address.',
    pt: 'A plataforma não tem essa rota. Confira o endereço.',
  },
  'tenant-not-found': {
    status: 404,
    en: 'No tenant of yours, or that you manage, has this id. Check the list of tenants.',
    pt: 'Nenhum tenant seu, ou que você administre, tem esse id. Confira a lista de tenants.',
  },
  'user-not-found': {
    status: 404,
    en: 'The tenant has no such user. Load the list again.',
    pt: 'O tenant não tem esse usuário. Carregue a lista de novo.',
  },
  'account-not-found': {
    status: 404,
    en: 'No platform account has this e-mail address or uid. Check it, or ask its owner to create an account first.',
    pt: 'Nenhuma conta da plataforma tem esse e-mail ou uid. Confira-o ou peça à pessoa para criar uma conta antes.',
  },
  'domain-not-found': {
    status: 404,
    en: 'The tenant’s owner has not asked for this domain, or has withdrawn it. Load the list again.',
    pt: 'O dono do tenant não pediu esse domínio ou retirou o pedido. Carregue a lista de novo.',
  },
  'too-many-domains': {
    status: 409,
    en: 'This tenant has as many domains as it may. Withdraw one first.',
    pt: 'Este tenant já tem o máximo de domínios. Retire um antes.',
  },
  'deployed-only': {
    status: 409,
    en: 'The local platform takes no OAuth client and no domain: it signs in with made-up Google and GitHub accounts. Connect a deployed platform for real ones.',
    pt: 'A plataforma local não aceita cliente OAuth nem domínio: o login usa contas fictícias do Google e do GitHub. Conecte uma plataforma publicada para usar as reais.',
  },
  'tenant-disabled': {
    status: 409,
    en: 'This tenant is disabled. An admin has to enable it first.',
    pt: 'Este tenant está desativado. Um administrador precisa ativá-lo antes.',
  },
  'tenant-deleted': {
    status: 409,
    en: 'This tenant was deleted. Restore it under Tenants, or with `cofre admin tenants restore`; once it is purged, seven days after deletion, the project can get a new one.',
    pt: 'Este tenant foi excluído. Restaure-o em Tenants ou com `cofre admin tenants restore`; após a remoção definitiva, sete dias depois da exclusão, o projeto pode receber um novo.',
  },
  'tenant-purged': {
    status: 409,
    en: 'This tenant is gone for good. Set up Firebase auth in the project again to get a new one.',
    pt: 'Este tenant foi removido definitivamente. Configure o Firebase Auth no projeto de novo para receber outro.',
  },
  'body-too-large': {
    status: 413,
    en: 'The request is larger than 16 KiB. Send less.',
    pt: 'A solicitação passa de 16 KiB. Envie menos dados.',
  },
  'rate-limited': {
    status: 429,
    en: 'Too many requests. Wait a minute and try again.',
    pt: 'Solicitações demais. Espere um minuto e tente de novo.',
  },
  internal: {
    status: 500,
    en: 'The platform failed. Try again; if it fails again, give its operator the request id.',
    pt: 'A plataforma falhou. Tente de novo; se persistir, informe o id da solicitação a quem a opera.',
  },
  'google-billing': {
    status: 502,
    en: 'Google allows two tenants at most without billing. Ask the operator to link a billing account to the Google project.',
    pt: 'Sem faturamento, o Google permite no máximo dois tenants. Peça a quem opera a plataforma para vincular uma conta de faturamento ao projeto do Google.',
  },
  'google-multi-tenancy': {
    status: 502,
    en: 'Multi-tenancy is off in the Google project. Ask the operator to choose "Allow tenants" in Identity Platform, under Settings, Security.',
    pt: 'A multilocação está desligada no projeto do Google. Peça a quem opera a plataforma para permitir locatários no Identity Platform, em Configurações, Segurança.',
  },
  'google-quota': {
    status: 502,
    en: "A quota of the Google project is used up. Try again later, or ask the operator to check the project's billing and quotas.",
    pt: 'Uma cota do projeto do Google se esgotou. Tente mais tarde ou peça a quem opera a plataforma para conferir o faturamento e as cotas.',
  },
  'google-permission': {
    status: 502,
    en: "Google denied the platform's service account. Ask the operator to grant it roles/identityplatform.admin and to enable the Identity Toolkit API.",
    pt: 'O Google negou acesso à conta de serviço da plataforma. Peça a quem a opera para conceder roles/identityplatform.admin e ativar a API Identity Toolkit.',
  },
  'google-key': {
    status: 502,
    en: "Google no longer accepts the platform's service-account key. Ask the operator to put a new one in GOOGLE_SERVICE_ACCOUNT.",
    pt: 'O Google não aceita mais a chave da conta de serviço da plataforma. Peça a quem a opera para colocar uma nova em GOOGLE_SERVICE_ACCOUNT.',
  },
  'google-refused': {
    status: 502,
    en: "Google refused the platform's request. Give the operator the request id.",
    pt: 'O Google recusou a solicitação da plataforma. Informe o id da solicitação a quem a opera.',
  },
  'google-unavailable': {
    status: 503,
    en: 'Google did not answer. Try again in a moment: repeating is safe.',
    pt: 'O Google não respondeu. Tente de novo em instantes: repetir é seguro.',
  },
  'provision-pending': {
    status: 503,
    en: 'The tenant is still being created. Try again in a moment: you will get the same one.',
    pt: 'O tenant ainda está sendo criado. Tente de novo em instantes: você receberá o mesmo.',
  },
  'change-pending': {
    status: 503,
    en: 'The change is recorded, but Google has not confirmed it. The platform retries every five minutes; you can also repeat it now.',
    pt: 'A alteração foi registrada, mas o Google não a confirmou. A plataforma tenta de novo a cada cinco minutos; você também pode repeti-la agora.',
  },
  misconfigured: {
    status: 503,
    en: "The platform is not configured correctly. Its operator will find the reason in the worker's log.",
    pt: 'A plataforma não está configurada corretamente. Quem a opera encontra o motivo no log do worker.',
  },
} as const

export type ProblemCode = keyof typeof PROBLEMS
export const ProblemCode = z.enum(Object.keys(PROBLEMS) as ProblemCode[])

/** An `application/problem+json` body (RFC 9457). */
export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  /** A key of `PROBLEMS`; a newer worker may know more of them. */
  code: z.string(),
  /** What to do next, in English. */
  detail: z.string(),
  /** What this case adds, such as the tenant's id or the field that is not valid. */
  subject: z.string().optional(),
  requestId: z.string(),
})
export type Problem = z.infer<typeof Problem>
