import type { Quota } from '../../../shared-schema/platform.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { formatNumber } from '../lib/language.ts'

export const strings = {
  title: { en: 'Tenants', pt: 'Tenants' },
  local: { en: 'Local platform', pt: 'Plataforma local' },
  refresh: { en: 'Refresh', pt: 'Atualizar' },
  signInFirst: { en: 'Sign in to see your tenants', pt: 'Entre para ver seus tenants' },
  openAccount: { en: 'Open account settings', pt: 'Abrir configurações da conta' },
  sections: { en: 'Administration', pt: 'Administração' },
  allTenants: { en: 'All tenants', pt: 'Todos os tenants' },
  auditLog: { en: 'Audit log', pt: 'Registro de auditoria' },
  readiness: { en: 'Readiness', pt: 'Diagnóstico' },

  search: { en: 'Search by project, owner or id', pt: 'Buscar por projeto, dono ou id' },
  anyState: { en: 'Any state', pt: 'Qualquer estado' },
  project: { en: 'Project', pt: 'Projeto' },
  owner: { en: 'Owner', pt: 'Dono' },
  state: { en: 'State', pt: 'Estado' },
  created: { en: 'Created', pt: 'Criado' },
  none: { en: 'No tenants yet', pt: 'Nenhum tenant ainda' },
  noneHelp: {
    en: 'A tenant holds the users of one project. Open a project’s credentials and choose “Set up Firebase auth” to make one.',
    pt: 'Um tenant guarda os usuários de um projeto. Para criar um, abra as credenciais do projeto e configure o Firebase Auth.',
  },
  noMatch: { en: 'No tenant matches', pt: 'Nenhum tenant encontrado' },
  noMatchHelp: {
    en: 'The search looks at the start of each word. Try fewer words, or any state.',
    pt: 'A busca considera o início de cada palavra. Tente menos palavras ou qualquer estado.',
  },
  pages: { en: 'Pages', pt: 'Páginas' },
  page: (number: number) => ({ en: `Page ${number}`, pt: `Página ${number}` }),
  noneOnPage: {
    en: 'Nothing on this page. The next one looks further.',
    pt: 'Nada nesta página. A próxima procura mais adiante.',
  },
  previous: { en: 'Previous', pt: 'Anterior' },
  next: { en: 'Next', pt: 'Próxima' },

  back: { en: 'Back to the list', pt: 'Voltar à lista' },
  tenantId: { en: 'Tenant id', pt: 'Id do tenant' },
  projectId: { en: 'Project id', pt: 'Id do projeto' },
  copyId: { en: 'Copy the tenant id', pt: 'Copiar o id do tenant' },
  disable: { en: 'Disable', pt: 'Desativar' },
  enable: { en: 'Enable', pt: 'Ativar' },
  delete: { en: 'Delete', pt: 'Excluir' },
  restore: { en: 'Restore', pt: 'Restaurar' },
  disableTitle: { en: 'Disable this tenant?', pt: 'Desativar este tenant?' },
  disableHelp: (name: string) => ({
    en: `Nobody can sign in to “${name}” until you enable it again. Its users are kept.`,
    pt: `Ninguém poderá entrar em “${name}” até você ativá-lo de novo. Os usuários são mantidos.`,
  }),
  deleteTitle: { en: 'Delete this tenant?', pt: 'Excluir este tenant?' },
  deleteHelp: (name: string) => ({
    en: `Sign-in to “${name}” stops now. It can be restored for seven days; then it and all its users are gone for good.`,
    pt: `O login em “${name}” é bloqueado agora. É possível restaurá-lo por sete dias; depois, ele e todos os usuários somem de vez.`,
  }),
  purgesOn: (date: string) => ({
    en: `Sign-in is blocked. Unless it is restored, this tenant and its users go for good on ${date}.`,
    pt: `O login está bloqueado. Se não for restaurado, este tenant e seus usuários somem de vez em ${date}.`,
  }),
  unconfirmed: {
    en: 'Google has not confirmed this state yet. The platform retries every five minutes.',
    pt: 'O Google ainda não confirmou este estado. A plataforma tenta de novo a cada cinco minutos.',
  },
  blockedAtGoogle: {
    en: 'Sign-in was blocked in Google’s console. Disabling the tenant here and enabling it again lifts that.',
    pt: 'O login foi bloqueado no console do Google. Desativar o tenant aqui e ativá-lo de novo desfaz isso.',
  },

  domains: { en: 'Domains', pt: 'Domínios' },
  domain: { en: 'Domain', pt: 'Domínio' },
  domainsAbout: {
    en: 'Owners ask for their sites to be added to Google’s authorised domains.',
    pt: 'Os donos pedem que seus sites entrem nos domínios autorizados do Google.',
  },
  noDomains: { en: 'No requests', pt: 'Nenhum pedido' },
  approve: { en: 'Approve', pt: 'Aprovar' },
  approveTitle: { en: 'Approve this domain?', pt: 'Aprovar este domínio?' },
  approveHelp: (domain: string) => ({
    en: `${domain} and all its subdomains can then take sign-ins for every tenant of this platform. Approve it only if this owner controls it.`,
    pt: `${domain} e todos os seus subdomínios poderão receber logins de qualquer tenant desta plataforma. Aprove só se este dono controlar o domínio.`,
  }),
  decline: { en: 'Decline', pt: 'Recusar' },
  declineTitle: { en: 'Decline this domain?', pt: 'Recusar este domínio?' },
  declineHelp: (domain: string) => ({
    en: `Pop-ups, redirects and e-mail links will not work on ${domain}, unless it is authorised for another reason.`,
    pt: `Pop-ups, redirecionamentos e links de e-mail não funcionarão em ${domain}, a menos que ele esteja autorizado por outro motivo.`,
  }),

  signIn: { en: 'Sign-in methods', pt: 'Métodos de login' },
  signInUnknown: {
    en: 'Google did not say which methods are on. Refresh to ask again.',
    pt: 'O Google não informou quais métodos estão ativos. Atualize para perguntar de novo.',
  },

  users: { en: 'Users', pt: 'Usuários' },
  user: { en: 'User', pt: 'Usuário' },
  lastSignIn: { en: 'Last sign-in', pt: 'Último login' },
  never: { en: 'Never', pt: 'Nunca' },
  actions: { en: 'Actions', pt: 'Ações' },
  noEmail: { en: 'No e-mail', pt: 'Sem e-mail' },
  searchUsers: { en: 'Search by e-mail or uid', pt: 'Buscar por e-mail ou uid' },
  noUserMatch: { en: 'No user matches.', pt: 'Nenhum usuário encontrado.' },
  noUsers: { en: 'Nobody has signed up yet.', pt: 'Ninguém criou uma conta ainda.' },
  usersBlocked: {
    en: 'Users can be managed while the tenant is active.',
    pt: 'Os usuários podem ser gerenciados enquanto o tenant estiver ativo.',
  },
  remove: { en: 'Remove', pt: 'Remover' },
  removeTitle: { en: 'Remove this user?', pt: 'Remover este usuário?' },
  removeHelp: (name: string) => ({
    en: `The account of ${name} is deleted. This cannot be undone.`,
    pt: `A conta de ${name} será excluída. Não é possível desfazer.`,
  }),

  quota: { en: 'Owner’s quota', pt: 'Cota do dono' },
  quotaUse: ({ used, limit }: Quota) => ({
    en: `${formatNumber(used)} of ${formatNumber(limit)} tenants`,
    pt: `${formatNumber(used)} de ${formatNumber(limit)} tenants`,
  }),
  quotaCustom: { en: 'set by an admin', pt: 'definida por um administrador' },
  quotaDefault: { en: 'the platform’s default', pt: 'padrão da plataforma' },
  setQuota: { en: 'Set a quota', pt: 'Definir cota' },
  change: { en: 'Change', pt: 'Alterar' },
  uid: { en: 'E-mail or user id (uid)', pt: 'E-mail ou id do usuário (uid)' },
  limit: { en: 'Most tenants', pt: 'Máximo de tenants' },
  limitHelp: {
    en: 'Leave it empty for the platform’s default.',
    pt: 'Deixe em branco para usar o padrão da plataforma.',
  },
  limitInvalid: {
    en: 'Type a whole number from 0 to 1,000,000.',
    pt: 'Digite um número inteiro de 0 a 1.000.000.',
  },
  save: { en: 'Save', pt: 'Salvar' },
  quotaSaved: { en: 'The quota is saved.', pt: 'A cota foi salva.' },

  history: { en: 'History', pt: 'Histórico' },
  when: { en: 'When', pt: 'Quando' },
  who: { en: 'Who', pt: 'Quem' },
  what: { en: 'What', pt: 'O quê' },
  job: { en: 'Scheduled job', pt: 'Tarefa agendada' },
  noChanges: { en: 'Nothing has changed yet.', pt: 'Nada foi alterado ainda.' },
  failed: { en: 'Failed', pt: 'Falhou' },
  searchAudit: { en: 'Search by project, address or id', pt: 'Buscar por projeto, e-mail ou id' },
  anyChange: { en: 'Any change', pt: 'Qualquer alteração' },
  outcome: { en: 'Outcome', pt: 'Resultado' },
  anyOutcome: { en: 'Any outcome', pt: 'Qualquer resultado' },
  noChangeMatch: { en: 'No change matches.', pt: 'Nenhuma alteração encontrada.' },

  ready: { en: 'The platform is ready to make tenants.', pt: 'A plataforma está pronta para criar tenants.' },
  notReady: { en: 'The platform is not ready.', pt: 'A plataforma não está pronta.' },
}

export const STATES = {
  pending: { en: 'Being created', pt: 'Em criação' },
  active: { en: 'Active', pt: 'Ativo' },
  disabled: { en: 'Disabled', pt: 'Desativado' },
  deleted: { en: 'Deleted', pt: 'Excluído' },
  purged: { en: 'Purged', pt: 'Removido' },
}

export const METHODS = {
  password: { en: 'E-mail and password', pt: 'E-mail e senha' },
  emailLink: { en: 'E-mail link', pt: 'Link por e-mail' },
  anonymous: { en: 'Anonymous', pt: 'Anônimo' },
}

export const STATUSES = {
  ok: { en: 'Passed', pt: 'Em ordem' },
  warning: { en: 'Warning', pt: 'Atenção' },
  failed: strings.failed,
  skipped: { en: 'Not checked', pt: 'Não verificado' },
}

export const OUTCOMES = {
  done: { en: 'Done', pt: 'Concluída' },
  failed: strings.failed,
  unknown: { en: 'No answer', pt: 'Sem resposta' },
}

/** A newer worker may log actions that are not here; those show under their own name. */
export const AUDIT_ACTIONS: Record<string, Localized> = {
  'tenant.reserve': { en: 'Asked for a tenant', pt: 'Pediu um tenant' },
  'tenant.create': { en: 'Created the tenant', pt: 'Criou o tenant' },
  'tenant.abandon': { en: 'Was refused a tenant by Google', pt: 'Teve o tenant recusado pelo Google' },
  'tenant.disable': { en: 'Disabled the tenant', pt: 'Desativou o tenant' },
  'tenant.enable': { en: 'Enabled the tenant', pt: 'Ativou o tenant' },
  'tenant.delete': { en: 'Deleted the tenant', pt: 'Excluiu o tenant' },
  'tenant.restore': { en: 'Restored the tenant', pt: 'Restaurou o tenant' },
  'tenant.purge': { en: 'Purged the tenant', pt: 'Removeu o tenant de vez' },
  'tenant.missing': {
    en: 'Found the tenant gone from Google',
    pt: 'Constatou que o tenant não existe mais no Google',
  },
  'tenant.sign-in': { en: 'Changed sign-in methods', pt: 'Alterou os métodos de login' },
  'provider.enable': { en: 'Turned a provider on', pt: 'Ligou um provedor' },
  'provider.disable': { en: 'Turned a provider off', pt: 'Desligou um provedor' },
  'domain.request': { en: 'Asked for a domain', pt: 'Pediu um domínio' },
  'domain.approve': { en: 'Approved a domain', pt: 'Aprovou um domínio' },
  'domain.decline': { en: 'Declined a domain', pt: 'Recusou um domínio' },
  'domain.withdraw': { en: 'Withdrew a domain', pt: 'Retirou um domínio' },
  'duplicate.remove': { en: 'Removed a duplicate', pt: 'Removeu uma duplicata' },
  'user.disable': { en: 'Disabled a user', pt: 'Desativou um usuário' },
  'user.enable': { en: 'Enabled a user', pt: 'Ativou um usuário' },
  'user.remove': { en: 'Removed a user', pt: 'Removeu um usuário' },
  'quota.set': { en: 'Set a quota', pt: 'Definiu uma cota' },
}
