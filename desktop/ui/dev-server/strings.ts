export const strings = {
  stopped: { en: 'Stopped', pt: 'Parado' },
  starting: { en: 'Starting', pt: 'Iniciando' },
  running: { en: 'Running', pt: 'Em execução' },
  down: { en: 'Not listening', pt: 'Sem resposta' },
  failed: { en: 'Failed', pt: 'Falhou' },
  start: { en: 'Start server', pt: 'Iniciar servidor' },
  restart: { en: 'Restart', pt: 'Reiniciar' },
  stop: { en: 'Stop server', pt: 'Parar servidor' },
  useProject: (command: string) => ({ en: `Run ${command} instead`, pt: `Usar ${command}` }),
  noScript: { en: 'Nothing to start yet', pt: 'Nada para iniciar ainda' },
  lookAgain: { en: 'Look again', pt: 'Procurar de novo' },
  opensOutside: { en: '(opens in your browser)', pt: '(abre no seu navegador)' },
  log: { en: 'Log', pt: 'Log' },
  copyLog: { en: 'Copy the log', pt: 'Copiar o log' },
  emptyLog: { en: 'What the server prints appears here.', pt: 'O que o servidor imprimir aparece aqui.' },
  dangerTitle: { en: 'Start with this command?', pt: 'Iniciar com este comando?' },
  runsAgain: {
    en: 'It runs again whenever Cofre restarts the server, as it does after a key is saved.',
    pt: 'Ele roda de novo sempre que o Cofre reinicia o servidor, como depois de salvar uma chave.',
  },

  process: {
    all: { en: 'Processes', pt: 'Processos' },
    devServer: { en: 'Dev server', pt: 'Servidor' },
    start: { en: 'Start process', pt: 'Iniciar processo' },
    stop: { en: 'Stop process', pt: 'Parar processo' },
    remove: { en: 'Remove from the list', pt: 'Tirar da lista' },
  },

  standIns: { en: 'Secrets are stand-ins', pt: 'Os segredos são substitutos' },
  standInsHelp: {
    en: 'The server gets fakes of the same shape, so a call to Stripe or a database works only if you lend its credential, in the Credentials panel.',
    pt: 'O servidor recebe valores falsos com o mesmo formato, então uma chamada ao Stripe ou a um banco de dados só funciona se você emprestar a credencial, no painel Credenciais.',
  },
  useReal: { en: 'Run with real values', pt: 'Executar com valores reais' },
  real: { en: 'Real values are in use', pt: 'Valores reais em uso' },
  realUntilChange: {
    en: 'It returns to stand-ins before the agent’s next write or command.',
    pt: 'Ele volta aos substitutos antes da próxima gravação ou comando do agente.',
  },
  realKept: {
    en: 'They stay on for this session, also while the agent changes the code that holds them.',
    pt: 'Eles continuam ativos nesta sessão, mesmo enquanto o agente altera o código que os usa.',
  },
  useStandIns: { en: 'Return to stand-ins', pt: 'Voltar aos substitutos' },

  realTitle: { en: 'Run with real values?', pt: 'Executar com valores reais?' },
  realIntro: {
    en: 'The dev server will read the real values in your .env files.',
    pt: 'O servidor vai ler os valores reais dos seus arquivos .env.',
  },
  exposures: [
    {
      en: 'All of the project’s code can use them or send them anywhere, including dependencies and what the agent wrote.',
      pt: 'Todo o código do projeto pode usá-los ou enviá-los para qualquer lugar, inclusive as dependências e o que o agente escreveu.',
    },
    {
      en: 'What the app does is real: payments, e-mails, changes to a database.',
      pt: 'O que o app fizer é real: pagamentos, e-mails, alterações em um banco de dados.',
    },
    {
      en: 'Logs, pages and files are scrubbed before the model reads them, but code that disguises a value can get it past.',
      pt: 'Logs, páginas e arquivos são filtrados antes de o modelo os ler, mas um código que disfarce um valor pode passar pelo filtro.',
    },
  ],
  keep: { en: 'Keep on for this session', pt: 'Manter nesta sessão' },
  keepHelp: {
    en: 'Otherwise it returns to stand-ins before the agent’s next write or command.',
    pt: 'Caso contrário, ele volta aos substitutos antes da próxima gravação ou comando do agente.',
  },
}
