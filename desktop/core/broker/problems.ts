import { type Address, formatAddress } from '../base/address.ts'
import { CofreError, hasCode, messageOf } from '../base/errors.ts'

const problem = (en: string, pt: string) => new CofreError({ en, pt })
const at = (address: Address) => formatAddress(address, 443)
const codeOf = (error: unknown) =>
  error instanceof Error && 'code' in error ? String(error.code) : messageOf(error)

/** Why a loan did not work. Each names the cause, and none a value. */
export const problems = {
  unreachable(address: Address, error: unknown) {
    if (hasCode(error, 'ECONNREFUSED')) {
      return problem(
        `${at(address)} refused the connection (ECONNREFUSED). Is the server running?`,
        `${at(address)} recusou a conexão (ECONNREFUSED). O servidor está em execução?`,
      )
    }
    return problem(
      `${at(address)} could not be reached (${codeOf(error)}).`,
      `Não foi possível alcançar ${at(address)} (${codeOf(error)}).`,
    )
  },
  broken: (address: Address, error: unknown) =>
    problem(
      `The connection to ${at(address)} failed (${codeOf(error)}).`,
      `A conexão com ${at(address)} falhou (${codeOf(error)}).`,
    ),
  certificate: (address: Address, error: unknown) =>
    problem(
      `The certificate of ${at(address)} is not trusted (${codeOf(error)}), so nothing was sent. To trust its authority, start Cofre with NODE_EXTRA_CA_CERTS.`,
      `O certificado de ${at(address)} não é confiável (${codeOf(error)}), então nada foi enviado. Para confiar na autoridade dele, inicie o Cofre com NODE_EXTRA_CA_CERTS.`,
    ),
  noTls: (address: Address) =>
    problem(
      `${at(address)} offers no TLS, which its settings require.`,
      `${at(address)} não oferece TLS, que a configuração exige.`,
    ),
  sandboxedPeer: (address: Address) =>
    problem(
      `What listens at ${at(address)} is a command in the sandbox, or a program that Cofre cannot see, so nothing was sent to it. The user must start that server.`,
      `O que escuta em ${at(address)} é um comando no sandbox, ou um programa que o Cofre não enxerga, então nada foi enviado. Inicie esse servidor você mesmo.`,
    ),
  unknownPeer: (address: Address) =>
    problem(
      `Only on Linux can Cofre tell that what listens at ${at(address)} is not a command of the agent's, so nothing was sent to it. The user can run the command outside the sandbox ("Run it myself" in the app).`,
      `Só no Linux o Cofre sabe se o que escuta em ${at(address)} não é um comando do agente, então nada foi enviado. Execute o comando fora do sandbox ("Executar por conta própria" no aplicativo).`,
    ),
  proxyRefused: (proxy: Address, address: Address, status: number | undefined) =>
    problem(
      `The proxy at ${formatAddress(proxy)} would not connect to ${at(address)} (${status}).`,
      `O proxy em ${formatAddress(proxy)} não quis conectar a ${at(address)} (${status}).`,
    ),
  wrongPassword: (address: Address) =>
    problem(
      `${at(address)} turned down the real user or password: authentication failed. The user must correct it.`,
      `${at(address)} recusou o usuário ou a senha reais: a autenticação falhou. Corrija-os.`,
    ),
  wrongKey: (address: Address) =>
    problem(
      `${at(address)} answered 401 to the real key. It may be wrong or revoked.`,
      `${at(address)} respondeu 401 à chave real. Ela pode estar errada ou revogada.`,
    ),
  wrongStandIn: () =>
    problem(
      'Authentication failed: that is not the user and password that the dotenv file gives this command.',
      'A autenticação falhou: esses não são o usuário e a senha que o arquivo dotenv dá a este comando.',
    ),
  signInMethod: (address: Address, method: string) =>
    problem(
      `${at(address)} asks for a way of signing in that Cofre does not have (${method}). The user can run the command outside the sandbox ("Run it myself" in the app).`,
      `${at(address)} pede uma forma de login que o Cofre não tem (${method}). Execute o comando fora do sandbox ("Executar por conta própria" no aplicativo).`,
    ),
  otherProtocol: (address: Address) =>
    problem(
      `${at(address)} does not answer as Postgres, Redis or MySQL does, so nothing was sent to it. For any other protocol the user can run the command outside the sandbox ("Run it myself" in the app).`,
      `${at(address)} não responde como Postgres, Redis ou MySQL, então nada foi enviado. Para outros protocolos, execute o comando fora do sandbox ("Executar por conta própria" no aplicativo).`,
    ),
  otherHost: (address: Address) =>
    problem(
      `The Host header must be ${at(address)}, the host of the loan.`,
      `O cabeçalho Host deve ser ${at(address)}, o host do empréstimo.`,
    ),
  unreadable: (what: string) =>
    problem(
      `${what} is not available while a key is lent, since Cofre could not check the reply for the key.`,
      `${what} não está disponível com uma chave emprestada, pois o Cofre não poderia procurar a chave na resposta.`,
    ),
  liveWrite: (request: string) =>
    problem(
      `${request} was not sent. With a live-mode key each request that writes needs the user's yes, which can be asked only while a command runs.`,
      `${request} não foi enviada. Com uma chave do modo de produção, cada solicitação que grava precisa da sua aprovação, que só pode ser pedida durante um comando.`,
    ),
}

/** Any failure on the way to `address`, as one that can be shown. */
export const asProblem = (address: Address, error: unknown): CofreError =>
  error instanceof CofreError ? error : problems.broken(address, error)
