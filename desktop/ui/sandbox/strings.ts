export const strings = {
  status: { en: 'Status', pt: 'Estado' },
  ready: { en: 'The sandbox is working', pt: 'A sandbox está funcionando' },
  readyHelp: (backend: string) => ({
    en: `Commands run under ${backend}, with stand-ins for your secrets.`,
    pt: `Os comandos rodam no ${backend}, com substitutos no lugar dos seus segredos.`,
  }),
  notReady: { en: 'No sandbox: commands are refused', pt: 'Sem sandbox: os comandos são recusados' },
  checkAgain: { en: 'Check again', pt: 'Verificar de novo' },
  network: { en: 'Let commands use the network', pt: 'Permitir que comandos usem a rede' },
  networkHelp: {
    en: 'Installs, local databases and dev servers need it. Commands that run with no prompt because they only read never have it. Turning it off stops the dev server and background processes, and takes it from MCP servers; a command under way keeps it until it ends.',
    pt: 'Instalações, bancos de dados locais e servidores de desenvolvimento precisam dela. Comandos que apenas leem nunca têm rede. Desligá-la para o servidor de desenvolvimento e os processos em segundo plano, e a retira dos servidores MCP; um comando em andamento a mantém até terminar.',
  },

  moved: { en: 'Files moved aside', pt: 'Arquivos separados' },
  movedHelp: {
    en: 'These dotenv files and git settings appeared while a command ran, and were taken out of the project.',
    pt: 'Estes arquivos dotenv e configurações do git apareceram enquanto um comando rodava e foram tirados do projeto.',
  },
  restore: { en: 'Restore', pt: 'Restaurar' },
  restoreHelp: {
    en: 'It will take effect outside the sandbox, where your real secrets are. Restore it only if you expected the command to make it.',
    pt: 'Ele passará a valer fora da sandbox, onde estão seus segredos reais. Restaure apenas se você esperava que o comando o criasse.',
  },
  discard: { en: 'Discard', pt: 'Descartar' },
  discardHelp: { en: 'It will be deleted for good.', pt: 'Ele será excluído de vez.' },

  tryCommand: { en: 'Try a command', pt: 'Testar um comando' },
  tryHelp: {
    en: 'Type one to see how it would be treated, and why. Nothing is run.',
    pt: 'Digite um para ver como seria tratado e por quê. Nada é executado.',
  },
  granted: { en: 'You always allow it in this project.', pt: 'Você sempre o permite neste projeto.' },

  grants: { en: 'Always allowed in this project', pt: 'Sempre permitido neste projeto' },
  grantsHelp: {
    en: 'These run with no prompt, except in a dangerous form.',
    pt: 'Estes rodam sem perguntar, exceto em uma forma perigosa.',
  },
  noGrants: {
    en: 'Nothing yet. Choose to always allow a command when the agent asks.',
    pt: 'Nada ainda. Escolha permitir sempre um comando quando o agente perguntar.',
  },
  revoke: { en: 'Revoke', pt: 'Revogar' },

  dangerous: { en: 'Dangerous commands', pt: 'Comandos perigosos' },
  dangerousHelp: {
    en: 'For every project. “Always ask” prompts even under “Approve all”.',
    pt: 'Vale para todos os projetos. “Sempre perguntar” pergunta mesmo com “Aprovar tudo”.',
  },
  block: { en: 'Block', pt: 'Bloquear' },
  ask: { en: 'Always ask', pt: 'Sempre perguntar' },
  ordinary: { en: 'Treat as ordinary', pt: 'Tratar como comum' },
  newRule: { en: 'Command to add', pt: 'Comando a adicionar' },
  newAction: { en: 'What to do with the new command', pt: 'O que fazer com o novo comando' },
  add: { en: 'Add', pt: 'Adicionar' },
  yours: { en: 'Yours', pt: 'Sua' },
  actionFor: (pattern: string) => ({ en: `What to do with ${pattern}`, pt: `O que fazer com ${pattern}` }),
  noRules: {
    en: 'No command counts as dangerous. Reset brings the defaults back.',
    pt: 'Nenhum comando conta como perigoso. Redefinir traz os padrões de volta.',
  },
  remove: { en: 'Remove', pt: 'Remover' },
  removeRule: (pattern: string) => ({ en: `Remove ${pattern}`, pt: `Remover ${pattern}` }),
  removeTitle: { en: 'Remove this rule?', pt: 'Remover esta regra?' },
  removeHelp: (pattern: string) => ({
    en: `“${pattern}” will no longer count as dangerous, so “Approve all” can run it with no prompt.`,
    pt: `“${pattern}” deixará de contar como perigoso, e “Aprovar tudo” poderá executá-lo sem perguntar.`,
  }),
  reset: { en: 'Reset', pt: 'Redefinir' },
  resetTitle: { en: 'Reset the list?', pt: 'Redefinir a lista?' },
  resetHelp: {
    en: 'Your own rules will be removed, and every default goes back to “Always ask”.',
    pt: 'Suas regras serão removidas, e todos os padrões voltam para “Sempre perguntar”.',
  },

  sealed: { en: 'Sealed and guarded files', pt: 'Arquivos selados e protegidos' },
  sealedHelp: {
    en: 'No approval or setting changes these rules. They follow links, and ignore letter case.',
    pt: 'Nenhuma aprovação ou configuração muda estas regras. Elas seguem links e ignoram maiúsculas e minúsculas.',
  },
  fixed: { en: 'Fixed', pt: 'Fixo' },
}
