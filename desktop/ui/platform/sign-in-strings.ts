export const PROVIDER_NAMES = { google: 'Google', github: 'GitHub' }

export const strings = {
  providers: { en: 'Google and GitHub sign-in', pt: 'Login com Google e GitHub' },
  emulated: {
    en: 'Both work already, with made-up accounts. Real accounts, and your site’s domain, need a deployed platform.',
    pt: 'Os dois já funcionam, com contas fictícias. Contas reais e o domínio do seu site precisam de uma plataforma publicada.',
  },
  on: { en: 'On', pt: 'Ligado' },
  turnOn: { en: 'Turn on', pt: 'Ligar' },
  turnOff: { en: 'Turn off', pt: 'Desligar' },
  change: { en: 'Change', pt: 'Alterar' },
  save: { en: 'Save', pt: 'Salvar' },
  clientTitle: (name: string) => ({ en: `${name} sign-in`, pt: `Login com ${name}` }),
  google: {
    en: 'In the Google Cloud console, under Google Auth Platform, Clients, create a client for a web application. Give it this redirect URI:',
    pt: 'No console do Google Cloud, em Google Auth Platform, Clientes, crie um cliente de aplicativo da Web. Informe nele este URI de redirecionamento:',
  },
  github: {
    en: 'On GitHub, under Settings, Developer settings, register an OAuth app. Give it this callback URL:',
    pt: 'No GitHub, em Settings, Developer settings, registre um OAuth app. Informe nele esta URL de callback:',
  },
  copyUri: { en: 'Copy the address', pt: 'Copiar o endereço' },
  clientId: { en: 'Client ID', pt: 'ID do cliente' },
  clientSecret: { en: 'Client secret', pt: 'Chave secreta do cliente' },
  secretHelp: {
    en: 'It goes through the platform to Google. Cofre stores it nowhere, and the agent never sees it.',
    pt: 'Ela passa pela plataforma e vai para o Google. O Cofre não a guarda, e o agente nunca a vê.',
  },
  turnOffTitle: (name: string) => ({ en: `Turn ${name} sign-in off?`, pt: `Desligar o login com ${name}?` }),
  turnOffHelp: {
    en: 'Its users keep their accounts, but cannot sign in this way. Turning it on again takes the client secret.',
    pt: 'Os usuários mantêm as contas, mas não poderão entrar assim. Para ligar de novo, será preciso informar a chave secreta.',
  },

  domains: { en: 'Your site’s domains', pt: 'Domínios do seu site' },
  domainsAbout: {
    en: 'Pop-ups, redirects and e-mail links work only on domains that an admin has approved.',
    pt: 'Pop-ups, redirecionamentos e links de e-mail só funcionam em domínios aprovados por um administrador.',
  },
  domain: { en: 'Domain', pt: 'Domínio' },
  request: { en: 'Request', pt: 'Pedir' },
  withdraw: { en: 'Withdraw', pt: 'Retirar' },
  withdrawTitle: { en: 'Withdraw this domain?', pt: 'Retirar este domínio?' },
  withdrawHelp: (domain: string) => ({
    en: `To use ${domain} again, you will need a new approval.`,
    pt: `Para usar ${domain} de novo, será preciso outra aprovação.`,
  }),
  unconfirmed: { en: 'Not confirmed yet', pt: 'Sem confirmação' },
}

export const DOMAIN_STATES = {
  pending: { en: 'Waiting', pt: 'Aguardando' },
  approved: { en: 'Approved', pt: 'Aprovado' },
  declined: { en: 'Declined', pt: 'Recusado' },
}
