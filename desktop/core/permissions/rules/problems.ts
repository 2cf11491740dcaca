import type { Localized } from '../../../../shared-schema/text.ts'

/** Why a rule of the user's is turned down, or does nothing. */
export const RULE_PROBLEMS = {
  notOneCommand: {
    en: 'A rule is one command, such as "docker compose down -v": no pipes, redirections, variables or open quotes.',
    pt: 'Uma regra é um único comando, como "docker compose down -v": sem pipes, redirecionamentos, variáveis nem aspas abertas.',
  },
  noProgram: {
    en: 'A rule must start with a program, after any NAME=value, or no command could match it.',
    pt: 'Uma regra precisa começar por um programa, depois de qualquer NOME=valor, ou nenhum comando corresponderia a ela.',
  },
  list: {
    en: 'This looks like a list, which no command would match. Add each command as a rule of its own.',
    pt: 'Isto parece uma lista, à qual nenhum comando corresponderia. Adicione cada comando como uma regra própria.',
  },
  typographic: {
    en: 'It has a typographic dash, quote or ellipsis, which no command would match. Type - and " as in a terminal.',
    pt: 'Há travessão, aspas curvas ou reticências, a que nenhum comando corresponderia. Digite - e " como no terminal.',
  },
  ordinary: {
    en: 'Treated as ordinary, a rule of your own would have no effect: it cannot relax another rule. Change that rule instead.',
    pt: 'Tratada como comum, uma regra sua não tem efeito: ela não afrouxa outra regra. Altere a outra regra.',
  },
  listed: (pattern: string): Localized => ({
    en: `"${pattern}" is already on the list. Change its setting there.`,
    pt: `"${pattern}" já está na lista. Altere a opção por lá.`,
  }),
  blocked: (pattern: string): Localized => ({
    en: `The rule "${pattern}" already blocks this, so asking would have no effect.`,
    pt: `A regra "${pattern}" já bloqueia isto, então perguntar não teria efeito.`,
  }),
  tooMany: (most: number): Localized => ({
    en: `The list takes up to ${most} rules of your own.`,
    pt: `A lista aceita até ${most} regras suas.`,
  }),
}
