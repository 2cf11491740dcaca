import { CofreError } from '../../base/errors.ts'

const problem = (code: string, en: string, pt: string) =>
  new CofreError({ en, pt }, { kind: 'invalid', code })

const nameHost = (name: string) => ({
  en: `The user can name it in the Credentials panel, or with \`cofre env lend ${name} --host HOST[:PORT]\`.`,
  pt: `Informe-o no painel Credenciais ou com \`cofre env lend ${name} --host HOST[:PORTA]\`.`,
})

/** Why a name cannot be lent. None of these repeats a value. */
export const problems = {
  unknown: (name: string) =>
    problem(
      'unknown-name',
      `${name} is not set in .env, or in another dotenv file for development.`,
      `${name} não está definida no .env nem em outro arquivo dotenv de desenvolvimento.`,
    ),
  notSecret: (name: string) =>
    problem(
      'needs-no-loan',
      `${name} needs no loan: it is public, so commands have its real value.`,
      `${name} não precisa de empréstimo: é pública, então os comandos têm o valor real.`,
    ),
  partOfLogin: (name: string, password: string) =>
    problem(
      'needs-no-loan',
      `${name} needs no loan of its own: it comes with ${password}.`,
      `${name} não precisa de um empréstimo próprio: vem com ${password}.`,
    ),
  signingSecret: (name: string) =>
    problem(
      'no-host',
      `${name} has no host to be lent to: it signs, and is never sent. Commands and the dev server share its stand-in, so an event that is signed with that verifies.`,
      `${name} não tem um host para o empréstimo: serve para assinar e nunca é enviada. Os comandos e o servidor de desenvolvimento têm o mesmo valor substituto, então um evento assinado com ele é aceito.`,
    ),
  needsHost: (name: string) =>
    problem(
      'needs-host',
      `Cofre knows no host for ${name}. ${nameHost(name).en}`,
      `O Cofre não conhece o host de ${name}. ${nameHost(name).pt}`,
    ),
  proposedHost: (name: string, by: string) =>
    problem(
      'needs-host',
      `${by} came from the agent's form or from a template, so it names no host for ${name}. ${nameHost(name).en}`,
      `${by} veio de um formulário do agente ou de um modelo, então não define o host de ${name}. ${nameHost(name).pt}`,
    ),
  badHost: () =>
    problem(
      'bad-host',
      'That is not a host. Give HOST or HOST:PORT, such as api.example.com or localhost:8443.',
      'Isso não é um host. Informe HOST ou HOST:PORTA, como api.example.com ou localhost:8443.',
    ),
  plainHttp: () =>
    problem(
      'bad-host',
      'A key is sent over plain HTTP only to a host on this computer.',
      'Uma chave só é enviada por HTTP simples a um host neste computador.',
    ),
  badAddress: (name: string) =>
    problem(
      'needs-host',
      `The address of ${name} is not one host and port. ${nameHost(name).en}`,
      `O endereço de ${name} não é um único host com porta. ${nameHost(name).pt}`,
    ),
  otherProtocol: (name: string) =>
    problem(
      'other-protocol',
      `${name} cannot be lent. Cofre lends keys that HTTPS sends in a header or a query, and the passwords of Postgres, Redis and MySQL. For anything else the user can run the command outside the sandbox ("Run it myself" in the app).`,
      `${name} não pode ser emprestada. O Cofre empresta chaves que o HTTPS envia em um cabeçalho ou na query, e senhas de Postgres, Redis e MySQL. Para o restante, execute o comando fora do sandbox ("Executar por conta própria" no aplicativo).`,
    ),
}
