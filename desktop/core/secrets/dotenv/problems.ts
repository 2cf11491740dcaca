import { CofreError, hasCode } from '../../base/errors.ts'

const untouched = (en: string, pt: string, code?: string): CofreError =>
  new CofreError({ en: `${en} Nothing was changed.`, pt: `${pt} Nada foi alterado.` }, { code })

/** Why a dotenv file cannot be read or saved. None of these repeats a value. */
export const problemsOf = (file: string) => ({
  utf16: () =>
    untouched(
      `${file} is not UTF-8: it looks like UTF-16, which PowerShell's > writes and no loader reads. Save it as UTF-8.`,
      `O ${file} não está em UTF-8: parece UTF-16, que o > do PowerShell grava e nenhum carregador lê. Salve-o como UTF-8.`,
    ),
  notUtf8: (line: number) =>
    untouched(
      `${file} is not UTF-8: line ${line} has a character in another encoding. Save it as UTF-8.`,
      `O ${file} não está em UTF-8: a linha ${line} tem um caractere em outra codificação. Salve-o como UTF-8.`,
    ),
  bareCarriageReturn: (line: number) =>
    untouched(
      `Line ${line} of ${file} ends in a carriage return (CR) alone, which Node does not take for a line ending. Save the file with LF or CRLF.`,
      `A linha ${line} do ${file} termina só com um retorno de carro (CR), que o Node não lê como fim de linha. Salve o arquivo com LF ou CRLF.`,
    ),
  unclosedQuote: (line: number) =>
    untouched(
      `Line ${line} of ${file} opens a quote that it never closes, so loaders disagree on what follows. Close it.`,
      `A linha ${line} do ${file} abre aspas que não fecha, e cada carregador lê o resto de um jeito. Feche as aspas.`,
    ),
  paddedBlank: (line: number) =>
    untouched(
      `Remove the space after = on line ${line} of ${file}: it makes Node take the next line for that name's value.`,
      `Remova o espaço depois do = na linha ${line} do ${file}: ele faz o Node ler a linha seguinte como valor desse nome.`,
    ),
  misread: (name: string, line: number) =>
    untouched(
      `${name} would not read back exactly, or would change another value. Check the quotes on line ${line} of ${file}.`,
      `${name} não seria lido exatamente como foi digitado, ou mudaria outro valor. Confira as aspas na linha ${line} do ${file}.`,
    ),
  noSpelling: (name: string, value: string) =>
    /[\r\0]/.test(value)
      ? untouched(
          `The value of ${name} has a carriage return or a null character, which dotenv loaders cannot read back. Remove it, or encode the value in base64.`,
          `O valor de ${name} tem um retorno de carro ou um caractere nulo, que os carregadores de dotenv não leem. Remova-o ou codifique o valor em base64.`,
        )
      : untouched(
          `The value of ${name} mixes quotes in a way that dotenv loaders cannot read back. Encode it in base64.`,
          `O valor de ${name} mistura aspas de um jeito que os carregadores de dotenv não leem. Codifique-o em base64.`,
        ),
  tooLarge: () =>
    untouched(
      `${file} is limited to 1 MB, and this is more.`,
      `O ${file} tem limite de 1 MB, e isto passa dele.`,
    ),
  notAFile: () =>
    untouched(
      `${file} is not a regular file (a Python environment often takes that name). Rename it.`,
      `O ${file} não é um arquivo comum (ambientes do Python costumam usar esse nome). Renomeie-o.`,
    ),
  readOnly: () =>
    untouched(
      `${file} is read-only, so it cannot be written. Give yourself permission to write to it.`,
      `O ${file} é somente leitura. Dê a si mesmo permissão de escrita nele.`,
    ),
  tracked: () =>
    untouched(
      `${file} is tracked by git, so a secret in it would be committed. Untrack it first (git rm --cached ${file}).`,
      `O ${file} é rastreado pelo git, então um segredo nele iria para um commit. Pare de rastreá-lo antes (git rm --cached ${file}).`,
      'env-tracked',
    ),
  trackedLink: (path: string) =>
    untouched(
      `${path} is a hard link to ${file} and is tracked by git, so a secret would be committed. Remove that link.`,
      `${path} é um link físico para o ${file} e é rastreado pelo git, então um segredo iria para um commit. Remova esse link.`,
    ),
  ignoreFileUtf16: () =>
    untouched(
      `.gitignore looks like UTF-16, which PowerShell's > writes and git does not read, so ${file} could be committed. Save it as UTF-8.`,
      `O .gitignore parece estar em UTF-16, que o > do PowerShell grava e o git não lê, então o ${file} poderia ir para um commit. Salve-o como UTF-8.`,
    ),
  notIgnored: () =>
    untouched(
      `git does not ignore ${file}, and the rule could not be added to .gitignore. Add it yourself.`,
      `O git não ignora o ${file}, e não foi possível adicionar a regra ao .gitignore. Adicione-a você mesmo.`,
    ),
})

const SYSTEM_CAUSES: [codes: string[], en: string, pt: string][] = [
  [['EACCES', 'EPERM'], 'permission denied on it or its folder', 'sem permissão no arquivo ou na pasta'],
  [['EROFS'], 'the disk is read-only', 'o disco é somente leitura'],
  [['ENOSPC', 'EDQUOT'], 'the disk is full', 'o disco está cheio'],
  [['ENOENT', 'ENOTDIR'], 'its folder does not exist', 'a pasta dele não existe'],
  [['ELOOP'], 'it is a link that leads back to itself', 'ele é um link que aponta para si mesmo'],
  [['EBUSY'], 'it is a mount point', 'ele é um ponto de montagem'],
]

/** Puts a failure of the file system into words. */
export function explained(error: unknown, file: string): unknown {
  const [, en, pt] = SYSTEM_CAUSES.find(([codes]) => hasCode(error, ...codes)) ?? []
  return en ? untouched(`${file} cannot be used: ${en}.`, `Não foi possível usar o ${file}: ${pt}.`) : error
}
