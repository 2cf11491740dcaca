import type { Localized } from '../../../shared-schema/text.ts'

export const COMMAND_REASONS = {
  lasting: { en: 'It keeps running.', pt: 'Continua em execução.' },
  syntax: {
    en: 'It cannot be analysed: its syntax is wrong or unusual.',
    pt: 'Não pode ser analisado: a sintaxe está errada ou é incomum.',
  },
  tooLarge: {
    en: 'It cannot be analysed: it is too long or too deeply nested.',
    pt: 'Não pode ser analisado: é longo ou aninhado demais.',
  },
  unseen: {
    en: 'It cannot be analysed: what it runs is known only when it runs.',
    pt: 'Não pode ser analisado: o que ele executa só é conhecido na hora.',
  },
  ordinary: (name: string): Localized => ({
    en: `${name} can change files or use the network.`,
    pt: `${name} pode alterar arquivos ou usar a rede.`,
  }),
  steers: (name: string): Localized => ({
    en: `Setting ${name} changes what other commands run.`,
    pt: `Definir ${name} muda o que outros comandos executam.`,
  }),
  writes: (path: string): Localized => ({ en: `It writes to ${path}.`, pt: `Grava em ${path}.` }),
  doubt: (pattern: string): Localized => ({
    en: `It cannot be analysed: an argument that is known only when it runs could make it ${pattern}.`,
    pt: `Não pode ser analisado: um argumento conhecido só na hora pode transformá-lo em ${pattern}.`,
  }),
  blocked: (pattern: string, why?: Localized): Localized => ({
    en: `You have blocked "${pattern}" in Settings → Sandbox. ${why?.en ?? ''}`.trim(),
    pt: `Você bloqueou "${pattern}" em Configurações → Sandbox. ${why?.pt ?? ''}`.trim(),
  }),
  inFile: (name: string, why: Localized): Localized => ({
    en: `In ${name}: ${why.en}`,
    pt: `Em ${name}: ${why.pt}`,
  }),
  inScript: (name: string, why: Localized): Localized => ({
    en: `In the package.json script "${name}": ${why.en}`,
    pt: `No script "${name}" do package.json: ${why.pt}`,
  }),
}
