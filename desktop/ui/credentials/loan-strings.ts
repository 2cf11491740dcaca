export const loanStrings = {
  lendName: (name: string) => ({ en: `Lend ${name}`, pt: `Emprestar ${name}` }),
  loanOf: (name: string) => ({ en: `Loan of ${name}`, pt: `Empréstimo de ${name}` }),
  lend: { en: 'Lend', pt: 'Emprestar' },
  lendMore: { en: 'Lend…', pt: 'Emprestar…' },
  showLoan: { en: 'Show the loan', pt: 'Ver o empréstimo' },
  how: {
    en: 'Commands keep their stand-in. Cofre puts the real value in on the way to its host, and nowhere else.',
    pt: 'Os comandos continuam com o substituto. O Cofre põe o valor real a caminho do host dele, e em nenhum outro lugar.',
  },
  power: {
    en: 'The agent never sees the value, but can do whatever it allows.',
    pt: 'O agente nunca vê o valor, mas pode fazer tudo o que ele permite.',
  },
  goesTo: { en: 'Goes only to', pt: 'Vai apenas para' },
  host: { en: 'Host', pt: 'Host de destino' },
  hostHint: {
    en: 'Cofre does not know this key’s service. Take the host from its docs, never from the chat: the key is sent there.',
    pt: 'O Cofre não conhece o serviço desta chave. Tire o host da documentação dele, nunca do chat: a chave é enviada para lá.',
  },
  live: {
    en: 'This is a live-mode key: what the agent does with it is real.',
    pt: 'Esta é uma chave de produção: o que o agente fizer com ela é real.',
  },
  remote: {
    en: 'This database is not on this computer: the agent could change or delete its data.',
    pt: 'Este banco de dados não está neste computador: o agente poderia alterar ou apagar os dados dele.',
  },
  howLong: { en: 'For how long', pt: 'Por quanto tempo' },
  thisSession: { en: 'This session', pt: 'Esta sessão' },
  otherSession: { en: 'Another session', pt: 'Outra sessão' },
  lasting: { en: 'Until revoked', pt: 'Até revogar' },
  noSession: {
    en: 'The loan lasts until you revoke it. To lend for one session, start that session first.',
    pt: 'O empréstimo vale até você revogá-lo. Para emprestar a uma só sessão, inicie-a primeiro.',
  },
  lentTo: (hosts: string) => ({ en: `Lent to ${hosts}`, pt: `Emprestado para ${hosts}` }),
  keep: { en: 'Keep until revoked', pt: 'Manter até revogar' },
  revoke: { en: 'Revoke', pt: 'Revogar' },
  revokeName: (name: string) => ({ en: `Revoke ${name}`, pt: `Revogar ${name}` }),
  revoked: (name: string) => ({ en: `${name} is no longer lent.`, pt: `${name} não está mais emprestado.` }),
  uses: { en: 'Uses since Cofre started', pt: 'Usos desde que o Cofre abriu' },
  noUses: { en: 'None yet.', pt: 'Nenhum ainda.' },
  connection: { en: 'Connection', pt: 'Conexão' },
  onCard: {
    en: 'Let commands use these keys without seeing them',
    pt: 'Deixar os comandos usarem estas chaves sem vê-las',
  },
  noHost: {
    en: 'Cofre knows no host for these, so none would be lent. You can name one in the Credentials panel.',
    pt: 'O Cofre não conhece o host delas, então nenhuma seria emprestada. Você pode informar um no painel Credenciais.',
  },
  onCardWhy: {
    en: 'For this session, and only with each key’s own host. The agent can then do whatever they allow.',
    pt: 'Só nesta sessão, e só com o host de cada chave. O agente poderá fazer tudo o que elas permitem.',
  },
}
