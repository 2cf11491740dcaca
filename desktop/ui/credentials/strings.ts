import { counted } from '../lib/language.ts'

export const strings = {
  secureForm: { en: 'Cofre secure form', pt: 'Formulário seguro do Cofre' },
  title: (service: string) => ({ en: `Credentials for ${service}`, pt: `Credenciais de ${service}` }),
  goesTo: (file: string) => ({
    en: `Values go to this project’s ${file}, out of git.`,
    pt: `Os valores vão para o ${file}, fora do git.`,
  }),
  secretsUnseen: {
    en: 'The model never sees a secret, only its name.',
    pt: 'O modelo nunca vê um segredo, só o nome dele.',
  },
  unseen: {
    en: 'The model never sees them, only their names.',
    pt: 'O modelo nunca os vê, só os nomes.',
  },
  optional: { en: 'Optional', pt: 'Opcional' },
  alreadySet: { en: 'Already set', pt: 'Já definido' },
  keepIt: { en: 'Leave empty to keep it', pt: 'Deixe vazio para manter' },
  replaces: { en: 'Replaces the saved value', pt: 'Substitui o valor salvo' },
  show: (label: string) => ({ en: `Show ${label}`, pt: `Mostrar ${label}` }),
  hide: (label: string) => ({ en: `Hide ${label}`, pt: `Ocultar ${label}` }),
  lines: (count: number) => ({ en: counted(count, 'line', 'lines'), pt: counted(count, 'linha', 'linhas') }),
  isPublic: {
    en: 'Public: commands and the model may see this one',
    pt: 'Público: os comandos e o modelo podem ver este valor',
  },
  filled: (count: number, unused: string[]) => ({
    en: `Filled ${counted(count, 'field', 'fields')} from the paste.${unused.length ? ` Left out: ${unused.join(', ')}.` : ''}`,
    pt: `${counted(count, 'campo preenchido', 'campos preenchidos')} com o texto colado.${unused.length ? ` Ficaram de fora: ${unused.join(', ')}.` : ''}`,
  }),
  strayLines: (lines: number[]) => {
    const list = lines.slice(0, 10).join(', ') + (lines.length > 10 ? '…' : '')
    return {
      en: `${lines.length > 1 ? 'Lines' : 'Line'} ${list} of the paste could not be read as NAME=value.`,
      pt: `Não foi possível ler como NOME=valor ${lines.length > 1 ? 'as linhas' : 'a linha'} ${list} do texto colado.`,
    }
  },
  tookValue: (name: string) => ({
    en: `The paste was a line for ${name}. Only its value was taken.`,
    pt: `O texto colado era uma linha de ${name}. Só o valor foi usado.`,
  }),
  tookQuotes: {
    en: 'The quotes around the paste were taken off.',
    pt: 'As aspas do texto colado foram retiradas.',
  },
  whichValue: (id: string) => ({
    en: `The paste has no ${id}. Which of its values goes here?`,
    pt: `O texto colado não tem ${id}. Qual dos valores dele vai aqui?`,
  }),
  keepAsPasted: { en: 'Keep it as pasted', pt: 'Manter como foi colado' },
  refersToOthers: {
    en: '$ refers to other variables, as in a .env line',
    pt: '$ se refere a outras variáveis, como em uma linha do .env',
  },
  generate: { en: 'Generate', pt: 'Gerar' },
  swap: { en: 'Swap them', pt: 'Destrocar' },
  saveAnyway: { en: 'Save them anyway', pt: 'Salvar mesmo assim' },
  save: (file: string) => ({ en: `Save to ${file}`, pt: `Salvar no ${file}` }),
  keep: { en: 'Keep saved values', pt: 'Manter os valores salvos' },
  cancel: { en: 'Cancel', pt: 'Cancelar' },
  tracked: (file: string) => ({ en: `git tracks ${file}`, pt: `O git rastreia o ${file}` }),
  trackedWhy: {
    en: 'A secret saved there would be committed. Untracking keeps the file on disk.',
    pt: 'Um segredo salvo nele iria para um commit. Ao parar de rastreá-lo, o arquivo continua no disco.',
  },
  untrack: (file: string) => ({ en: `Untrack ${file}`, pt: 'Parar de rastrear' }),
  untrackAndSave: { en: 'Untrack and save', pt: 'Parar de rastrear e salvar' },

  inFile: (file: string) => ({ en: `In ${file}`, pt: `No ${file}` }),
  inEnvWhy: {
    en: 'Names only. Commands get a stand-in for each secret.',
    pt: 'Só os nomes. Os comandos recebem um substituto de cada segredo.',
  },
  nothingYet: { en: 'No credentials yet', pt: 'Nenhuma credencial ainda' },
  nothingYetWhy: {
    en: 'What you add goes to .env, where the model cannot read it.',
    pt: 'O que você adicionar vai para o .env, onde o modelo não consegue ler.',
  },
  secret: { en: 'Secret', pt: 'Secreto' },
  public: { en: 'Public', pt: 'Público' },
  empty: { en: 'Empty', pt: 'Vazio' },
  actionsFor: (name: string) => ({ en: `Actions for ${name}`, pt: `Ações para ${name}` }),
  change: { en: 'Change value', pt: 'Alterar o valor' },
  markPublic: { en: 'Mark as public', pt: 'Marcar como público' },
  markSecret: { en: 'Mark as secret', pt: 'Marcar como secreto' },
  confirmPublic: (name: string) => ({ en: `Make ${name} public?`, pt: `Tornar ${name} público?` }),
  confirmPublicWhy: {
    en: 'Commands will get its real value, and the model may see it. What a model has seen cannot be taken back.',
    pt: 'Os comandos vão receber o valor real, e o modelo poderá vê-lo. O que um modelo já viu não pode ser desfeito.',
  },
  remove: { en: 'Remove', pt: 'Remover' },
  confirmRemove: (name: string) => ({ en: `Remove ${name}?`, pt: `Remover ${name}?` }),
  confirmRemoveWhy: (file: string) => ({
    en: `Its line is deleted from ${file}. Cofre keeps no copy, so this cannot be undone.`,
    pt: `A linha é apagada do ${file}. O Cofre não guarda cópia, então isso não pode ser desfeito.`,
  }),
  removed: (name: string, file: string) => ({
    en: `Removed from ${file}: ${name}`,
    pt: `Removido do ${file}: ${name}`,
  }),
  unset: (count: number, template: string) => ({
    en: `${counted(count, 'name', 'names')} in ${template} ${count === 1 ? 'is' : 'are'} not set yet.`,
    pt: `${counted(count, 'nome', 'nomes')} do ${template} ainda ${count === 1 ? 'está' : 'estão'} sem valor.`,
  }),
  otherFiles: { en: 'Other files with secrets', pt: 'Outros arquivos com segredos' },
  makeTemplate: { en: 'Make a template of these names', pt: 'Criar um modelo com estes nomes' },
  templateMade: (template: string) => ({
    en: `Made ${template}, with no values. Cofre adds new names to it.`,
    pt: `O ${template} foi criado, sem valores. O Cofre adiciona os nomes novos a ele.`,
  }),
  fillIn: { en: 'Fill in', pt: 'Preencher' },
  startFrom: (template: string) => ({ en: `Start from ${template}`, pt: `Começar pelo ${template}` }),

  savesTo: (file: string) => ({
    en: `Saves to ${file}. Choose a file`,
    pt: `Salva no ${file}. Escolher um arquivo`,
  }),
  anotherFile: { en: 'Another file…', pt: 'Outro arquivo…' },
  anotherFileTitle: { en: 'Save to another dotenv file', pt: 'Salvar em outro arquivo dotenv' },
  anotherFileWhy: {
    en: 'A package’s own, for example. It is made at the first save, and kept out of git.',
    pt: 'O de um pacote, por exemplo. Ele é criado ao salvar pela primeira vez, e fica fora do git.',
  },
  filePath: { en: 'Path in the project', pt: 'Caminho no projeto' },
  useFile: { en: 'Use this file', pt: 'Usar este arquivo' },
  add: { en: 'Add credentials', pt: 'Adicionar credenciais' },
  name: { en: 'Or any variable, by name', pt: 'Ou qualquer variável, pelo nome' },
  nameExample: { en: 'e.g. SESSION_SECRET', pt: 'ex.: SESSION_SECRET' },
  nameHint: {
    en: 'You can also paste NAME=value lines here.',
    pt: 'Você também pode colar linhas NOME=valor aqui.',
  },
  badName: {
    en: 'A name has capital letters, digits and _, and starts with no digit.',
    pt: 'Um nome tem letras maiúsculas, dígitos e _, e não começa com dígito.',
  },
  noLines: {
    en: 'The paste has no NAME=value line.',
    pt: 'O texto colado não tem nenhuma linha NOME=valor.',
  },
  tooMany: (most: number) => ({
    en: `Paste at most ${most} variables at a time.`,
    pt: `Cole no máximo ${most} variáveis por vez.`,
  }),
  addName: { en: 'Add', pt: 'Adicionar' },
  thisProject: { en: 'this project', pt: 'seu projeto' },
  saved(names: string[], file: string, template?: string) {
    if (!names.length) return { en: 'Nothing was changed.', pt: 'Nada foi alterado.' }
    const list = names.length > 5 ? undefined : names.join(', ')
    return {
      en: `Saved to ${file}: ${list ?? `${names.length} values`}${template ? `. New names were added to ${template}.` : ''}`,
      pt: `Salvo no ${file}: ${list ?? `${names.length} valores`}${template ? `. Os nomes novos foram adicionados ao ${template}.` : ''}`,
    }
  },
}
