export const strings = {
  title: { en: 'MCP servers', pt: 'Servidores MCP' },
  help: {
    en: 'More tools for the agent, in this project. Each call asks first. A command runs in the sandbox, with stand-ins and what you lend.',
    pt: 'Mais ferramentas para o agente, neste projeto. Cada chamada pergunta antes. Um comando roda na sandbox, com substitutos e o que você emprestar.',
  },
  noProject: {
    en: 'Open a project to add servers to it.',
    pt: 'Abra um projeto para adicionar servidores a ele.',
  },
  none: { en: 'No servers yet.', pt: 'Nenhum servidor ainda.' },
  add: { en: 'Add a server', pt: 'Adicionar servidor' },
  confirmAdd: { en: 'Add', pt: 'Adicionar' },
  name: { en: 'Name', pt: 'Nome' },
  kind: { en: 'Where it runs', pt: 'Onde ele roda' },
  local: { en: 'In the sandbox', pt: 'Na sandbox' },
  remote: { en: 'At an address', pt: 'Em um endereço' },
  command: { en: 'Command', pt: 'Comando' },
  commandHelp: {
    en: 'It gets the names of .env as variables. Write ${NAME} to use one in an argument.',
    pt: 'Ele recebe os nomes do .env como variáveis. Escreva ${NOME} para usar um em um argumento.',
  },
  address: { en: 'Address', pt: 'Endereço' },
  token: { en: 'Token', pt: 'Token de acesso' },
  tokenHelp: {
    en: 'Kept in the key store, and sent only to this server. Leave it empty if the server has a sign-in page.',
    pt: 'Fica no cofre de chaves e só é enviado a este servidor. Deixe vazio se o servidor tiver uma página de login.',
  },
  enterToken: { en: 'Enter a token…', pt: 'Informar um token…' },
  save: { en: 'Save', pt: 'Salvar' },
  signIn: { en: 'Sign in', pt: 'Entrar' },
  signInPage: { en: 'Open the sign-in page', pt: 'Abrir a página de login' },
  start: { en: 'Start', pt: 'Iniciar' },
  restart: { en: 'Restart', pt: 'Reiniciar' },
  remove: { en: 'Remove', pt: 'Remover' },
  removeHelp: {
    en: 'Its token and its “always allow” grants are removed too.',
    pt: 'O token e as permissões de “sempre permitir” dele também são removidos.',
  },
  offers: { en: 'Offered by .mcp.json', pt: 'Oferecidos pelo .mcp.json' },
  offersHelp: {
    en: 'Whoever can change this project can write that file, so none starts until you import it.',
    pt: 'Quem pode alterar este projeto pode escrever esse arquivo, então nenhum inicia até você importá-lo.',
  },
  import: { en: 'Import', pt: 'Importar' },
}

export const STATES = {
  idle: { tone: 'neutral', label: { en: 'Starts when needed', pt: 'Inicia quando preciso' } },
  starting: { tone: 'info', label: { en: 'Starting…', pt: 'Iniciando…' } },
  ready: { tone: 'success', label: { en: 'Ready', pt: 'Pronto' } },
  failed: { tone: 'danger', label: { en: 'Failed', pt: 'Falhou' } },
  'needs-sign-in': { tone: 'warning', label: { en: 'Needs a sign-in', pt: 'Precisa de login' } },
} as const
