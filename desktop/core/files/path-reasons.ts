import type { Localized } from '../../../shared-schema/text.ts'

/** Why a path has its class. The reason for a sealed one names the rule and the way forward. */
export const PATH_REASONS = {
  open: { en: 'An ordinary file.', pt: 'Um arquivo comum.' },
  dotenv: {
    en: 'Dotenv files (.env, .env.*, *.env, .dev.vars*) are sealed. The agent sees their names with list_env_names, and asks for values with request_credentials.',
    pt: 'Arquivos dotenv (.env, .env.*, *.env, .dev.vars*) são selados. O agente vê os nomes com list_env_names e pede valores com request_credentials.',
  },
  credentials: {
    en: 'credentials.json and serviceAccountKey.json are sealed. The agent asks for values with request_credentials, or uses provision_auth for Firebase sign-in.',
    pt: 'credentials.json e serviceAccountKey.json são selados. O agente pede valores com request_credentials, ou usa provision_auth para o login do Firebase.',
  },
  keyStore: {
    en: 'Private keys and key stores (*.pem, *.p12, id_rsa and the like) are sealed. If the project needs one as a value, the agent asks with request_credentials.',
    pt: 'Chaves privadas e repositórios de chaves (*.pem, *.p12, id_rsa e afins) são selados. Se o projeto precisar de uma, o agente a pede com request_credentials.',
  },
  folder: {
    en: 'Everything under a secrets/, .envs/, .ssh/, .aws/ or .gnupg/ folder is sealed. New files go in another folder, and the agent asks for values with request_credentials.',
    pt: 'Tudo o que está em uma pasta secrets/, .envs/, .ssh/, .aws/ ou .gnupg/ é selado. Arquivos novos vão em outra pasta, e valores são pedidos com request_credentials.',
  },
  word: {
    en:
      'A file whose name contains "secret", "token" or "key" is sealed. A new file needs another name, ' +
      'and only the user can rename an existing one. The agent asks for values with ' +
      'request_credentials.',
    pt: 'Um arquivo com "secret", "token" ou "key" no nome é selado. Dê outro nome ao arquivo; valores são pedidos com request_credentials.',
  },
  content: {
    en: 'A file that holds a private key or a service account is sealed, whatever its name. Code can load it by its path when the user runs the app.',
    pt: 'Um arquivo que contém uma chave privada ou uma conta de serviço é selado, qualquer que seja o nome. O código pode carregá-lo pelo caminho quando você executa o app.',
  },
  dataFolder: {
    en: "Cofre's own data folder is sealed. The user changes rules and settings in Settings.",
    pt: 'A pasta de dados do próprio Cofre é selada. Regras e opções são alteradas em Configurações.',
  },
  homeCredentials: {
    en: 'Files in which other programs keep credentials or history are sealed. The agent asks for the project’s values with request_credentials.',
    pt: 'Arquivos em que outros programas guardam credenciais ou histórico são selados. O agente pede os valores do projeto com request_credentials.',
  },
  system: {
    en: "/proc, /sys and /dev are sealed: they expose other programs' memory and environment. The agent sees the project's variables with list_env_names.",
    pt: '/proc, /sys e /dev são selados: expõem a memória e o ambiente de outros programas. O agente vê as variáveis do projeto com list_env_names.',
  },
  everydayWord: {
    en: 'Its name contains "key", "token" or "secret" as part of an everyday word, so each use needs approval.',
    pt: 'O nome contém "key", "token" ou "secret" dentro de uma palavra comum, por isso cada uso precisa de aprovação.',
  },
  settings: {
    en: 'This settings file can hold credentials or run commands, so each use needs approval.',
    pt: 'Este arquivo de configuração pode conter credenciais ou executar comandos, por isso cada uso precisa de aprovação.',
  },
  git: {
    en: "Git's internals and hooks can run commands outside the sandbox, so each use needs approval.",
    pt: 'Os arquivos internos e os hooks do git podem executar comandos fora da sandbox, por isso cada uso precisa de aprovação.',
  },
  workflow: {
    en: "CI workflows run with the repository's secrets, so each use needs approval.",
    pt: 'Os workflows de CI rodam com os segredos do repositório, por isso cada uso precisa de aprovação.',
  },
  cofre: {
    en: '.cofre/ ties the project to its sign-in tenant, so each use needs approval.',
    pt: '.cofre/ liga o projeto ao seu tenant de login, por isso cada uso precisa de aprovação.',
  },
} satisfies Record<string, Localized>

/** For source code, where the way forward is another name and no credential is wanted. */
export const SOURCE_REASONS: Partial<Record<keyof typeof PATH_REASONS, Localized>> = {
  word: {
    en: 'A file whose name contains "secret", "token" or "key" is sealed, source code too. A new file needs another name. Only the user can rename an existing one, after which the agent mends the imports.',
    pt: 'Um arquivo com "secret", "token" ou "key" no nome é selado, mesmo que seja código. Um arquivo novo precisa de outro nome. Só você pode renomear um que já existe, e depois o agente corrige os imports.',
  },
  folder: {
    en: 'Everything under a secrets/ or .envs/ folder is sealed, source code too. New files go in another folder, and only the user can move an existing one.',
    pt: 'Tudo o que está em uma pasta secrets/ ou .envs/ é selado, mesmo que seja código. Arquivos novos vão em outra pasta, e só você pode mover um que já existe.',
  },
  dotenv: {
    en: 'A name that starts with .env is sealed, a file of types too. A new file needs another name, such as env.d.ts, and only the user can rename an existing one.',
    pt: 'Um nome que começa com .env é selado, mesmo em um arquivo de tipos. Um arquivo novo precisa de outro nome, como env.d.ts, e só você pode renomear um que já existe.',
  },
}
