import type { Question } from '../../../../shared-schema/session.ts'
import type { Localized } from '../../../../shared-schema/text.ts'

const SHOWN = 10

const listed = (paths: string[]) =>
  paths.slice(0, SHOWN).join(', ') + (paths.length > SHOWN ? ` (+${paths.length - SHOWN})` : '')

export const whoMadeIt = (paths: string[], command: string): Question => ({
  question: {
    en: `A secret appeared in ${listed(paths)}. Did this command make it?`,
    pt: `Um segredo apareceu em ${listed(paths)}. Foi este comando que o criou?`,
  },
  detail: command,
  reason: {
    en: 'The command is paused. It goes on either way, but can read the secret only if you say that it made it.',
    pt: 'O comando está pausado. Ele continua de qualquer forma, mas só pode ler o segredo se você disser que foi ele que o criou.',
  },
  asksAuthor: true,
})

export const hiddenNote = (paths: string[]): string =>
  `A secret appeared in ${listed(paths)} while the command ran, so it was hidden from then on. A command can keep keys of its own in $TMPDIR.`

export const setAside = (paths: string[], command: string): Question => ({
  question: {
    en: `${listed(paths)} appeared while this command ran. Set it aside?`,
    pt: `${listed(paths)} apareceu enquanto este comando rodava. Separar do projeto?`,
  },
  detail: command,
  reason: {
    en: 'Say no if it is yours. A dotenv file that the command made would be loaded when you run the project. What is set aside can be restored in Settings → Sandbox.',
    pt: 'Diga não se ele for seu. Um arquivo dotenv criado pelo comando seria carregado quando você rodasse o projeto. O que for separado pode ser restaurado em Configurações → Sandbox.',
  },
})

export const setAsideNote = (paths: string[]): string =>
  `${listed(paths)} appeared while the command ran and was moved aside at the user's word; they can restore it. Commands must not create dotenv files: to set a variable, use request_credentials.`

export const leftInPlace = (paths: string[]): Localized => ({
  en: `${listed(paths)} appeared while the command ran, and was left in place. If it is not yours, look at it before you run the project.`,
  pt: `${listed(paths)} apareceu enquanto o comando rodava e ficou onde está. Se não for seu, examine-o antes de rodar o projeto.`,
})

export const leftNote = (paths: string[]): string =>
  `${listed(paths)} appeared while the command ran, and was left in place. It is sealed from now on; to set a variable, use request_credentials.`

export const setCompiledAside = (paths: string[], command: string): Question => ({
  question: {
    en: `This command could not replace ${listed(paths)}, which looks compiled. Set it aside?`,
    pt: `Este comando não pôde substituir ${listed(paths)}, que parece compilado. Separar do projeto?`,
  },
  detail: command,
  reason: {
    en: 'It has the name of a sealed source file, in a folder that git ignores. What is set aside can be restored in Settings → Sandbox.',
    pt: 'Tem o nome de um arquivo de código selado, numa pasta que o git ignora. O que for separado pode ser restaurado em Configurações → Sandbox.',
  },
})

export const setCopiesAside = (paths: string[], command: string): Question => ({
  question: {
    en: `This command could not replace ${listed(paths)}, a copy of your real values. Set it aside?`,
    pt: `Este comando não pôde substituir ${listed(paths)}, uma cópia dos seus valores reais. Separar do projeto?`,
  },
  detail: command,
  reason: {
    en: 'Your own dotenv files hold all that it sets. What is set aside can be restored in Settings → Sandbox.',
    pt: 'Seus próprios arquivos dotenv têm tudo o que ele define. O que for separado pode ser restaurado em Configurações → Sandbox.',
  },
})

export const clearedNote = (paths: string[]): string =>
  `${listed(paths)} came from the user's own build and could not be replaced. That is now cleared: run the command again.`
