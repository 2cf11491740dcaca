import type { Localized } from '../../../shared-schema/text.ts'

/** What a diff says where its lines cannot. */
export const DIFF_NOTES = {
  same: { en: 'The content stays the same.', pt: 'O conteúdo continua o mesmo.' },
  empty: { en: 'The file is empty.', pt: 'O arquivo está vazio.' },
  secretOnly: {
    en: 'Only a secret value differs, and it is not shown.',
    pt: 'Só um valor secreto é diferente, e ele não é exibido.',
  },
  newlineAdded: {
    en: 'The file now ends with a newline.',
    pt: 'O arquivo agora termina com uma quebra de linha.',
  },
  newlineRemoved: {
    en: 'The file no longer ends with a newline.',
    pt: 'O arquivo não termina mais com uma quebra de linha.',
  },
  mode(before: number, after: number): Localized {
    const [from, to] = [before, after].map((mode) => mode.toString(8).padStart(3, '0'))
    const [en, pt] =
      (before & 0o100) === (after & 0o100)
        ? ['', '']
        : after & 0o100
          ? [': it is now executable', ': agora é executável']
          : [': it is no longer executable', ': deixou de ser executável']
    return {
      en: `Its mode changed from ${from} to ${to}${en}.`,
      pt: `O modo mudou de ${from} para ${to}${pt}.`,
    }
  },
  binary: { en: 'The file is not text.', pt: 'O arquivo não é texto.' },
  sealed: {
    en: 'The file is sealed, so it is neither shown nor rewound.',
    pt: 'O arquivo é selado, então não é exibido nem desfeito.',
  },
  noCopy: {
    en: 'Cofre has no copy of this, so it is neither shown nor rewound.',
    pt: 'O Cofre não tem uma cópia disto, então não pode exibir nem desfazer a alteração.',
  },
  tooMuch: {
    en: 'This turn changed too much text to show it all.',
    pt: 'Este turno alterou texto demais para exibir tudo.',
  },
  shared: {
    en: 'Another session was at work when this changed, so the change may be that session’s.',
    pt: 'Outra sessão estava trabalhando quando isto mudou, então a alteração pode ser dela.',
  },
  built: {
    en: 'A command wrote new files in this output folder. A rewind leaves them.',
    pt: 'Um comando gravou arquivos novos nesta pasta de saída. Desfazer não os remove.',
  },
}
