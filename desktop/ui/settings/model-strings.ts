import { counted } from '../lib/language.ts'

export const modelStrings = {
  provider: { en: 'Provider', pt: 'Provedor' },
  compatible: { en: 'OpenAI-compatible', pt: 'Compatível com OpenAI' },
  address: { en: 'Address', pt: 'Endereço' },
  badAddress: {
    en: 'Give an address that starts with http:// or https://.',
    pt: 'Informe um endereço que comece com http:// ou https://.',
  },
  plainHttp: {
    en: 'With http://, your key and your code travel unencrypted.',
    pt: 'Com http://, sua chave e seu código trafegam sem criptografia.',
  },
  key: { en: 'API key', pt: 'Chave de API' },
  keyKept: { en: 'Saved. Type another to replace it.', pt: 'Salva. Digite outra para substituí-la.' },
  keyOptional: { en: 'If the server needs one', pt: 'Se o servidor exigir' },
  showKey: { en: 'Show key', pt: 'Mostrar chave' },
  hideKey: { en: 'Hide key', pt: 'Ocultar chave' },
  removeKey: { en: 'Remove the saved key', pt: 'Remover a chave salva' },
  removeKeyHelp: {
    en: 'Cofre cannot bring it back. The key itself stays valid until you revoke it with the provider.',
    pt: 'O Cofre não consegue recuperá-la. A chave continua válida até você revogá-la no provedor.',
  },
  remove: { en: 'Remove', pt: 'Remover' },
  saved: { en: 'Providers that are set up', pt: 'Provedores configurados' },
  inUse: { en: 'In use', pt: 'Em uso' },
  removeProvider: (name: string) => ({ en: `Remove ${name}`, pt: `Remover ${name}` }),
  removeProviderHelp: {
    en: 'Its settings and its saved key are deleted. Your sessions stay.',
    pt: 'As configurações e a chave salva dele são apagadas. Suas sessões continuam.',
  },
  keyIn: {
    system: {
      en: "Kept in your system's keychain, and sent only to this provider.",
      pt: 'Fica no chaveiro do sistema e só é enviada a este provedor.',
    },
    file: {
      en: "No system keychain was found, so it is kept unencrypted in Cofre's data folder, in a file that only your account can read.",
      pt: 'Nenhum chaveiro do sistema foi encontrado, então ela fica sem criptografia na pasta de dados do Cofre, em um arquivo que só a sua conta pode ler.',
    },
  },
  model: { en: 'Model', pt: 'Modelo' },
  modelPlaceholder: { en: 'Type its name, or list them', pt: 'Digite o nome ou liste os modelos' },
  pickModel: { en: 'Pick one below, or type to filter', pt: 'Escolha abaixo ou digite para filtrar' },
  listModels: { en: 'List models', pt: 'Listar modelos' },
  models: { en: 'Choices', pt: 'Opções' },
  noModel: { en: 'Choose a model first.', pt: 'Escolha um modelo primeiro.' },
  facts: (window: string, prices: string | undefined) => ({
    en: `${window} tokens of context.${prices ? ` ${prices} for a million tokens in / out.` : ''}`,
    pt: `${window} tokens de contexto.${prices ? ` ${prices} por milhão de tokens de entrada / saída.` : ''}`,
  }),
  unlisted: {
    en: 'Not in the catalogue, so its price is not known. Give its context window under Advanced.',
    pt: 'Não está no catálogo, então o preço não é conhecido. Informe a janela de contexto em Avançado.',
  },
  effort: { en: 'Reasoning', pt: 'Raciocínio' },
  efforts: {
    off: { en: 'Off', pt: 'Nenhum' },
    minimal: { en: 'Minimal', pt: 'Mínimo' },
    low: { en: 'Low', pt: 'Baixo' },
    medium: { en: 'Medium', pt: 'Médio' },
    high: { en: 'High', pt: 'Alto' },
    xhigh: { en: 'Very high', pt: 'Muito alto' },
    max: { en: 'Highest', pt: 'Máximo' },
  },
  workspace: { en: 'Workspace ID', pt: 'ID do workspace' },
  workspaceHelp: {
    en: 'Only for a key that belongs to a person or a service account, not to one workspace.',
    pt: 'Só para uma chave que pertence a uma pessoa ou conta de serviço, e não a um workspace.',
  },
  badWorkspace: { en: 'Give the ID alone, such as wrkspc_01….', pt: 'Informe só o ID, como wrkspc_01….' },
  listed: (count: number) =>
    count
      ? {
          en: `Connected: ${counted(count, 'model', 'models')} to choose from.`,
          pt: `Conectado: ${counted(count, 'modelo', 'modelos')} para escolher.`,
        }
      : {
          en: 'Connected, but the server lists no model. Type its name.',
          pt: 'Conectado, mas o servidor não lista nenhum modelo. Digite o nome.',
        },
  works: (model: string) => ({ en: `It works: ${model} answered.`, pt: `Funcionou: ${model} respondeu.` }),
  advanced: { en: 'Advanced', pt: 'Avançado' },
  contextWindow: { en: 'Context window, in tokens', pt: 'Janela de contexto, em tokens' },
  contextWindowHelp: {
    en: 'A session is compacted before it fills this much.',
    pt: 'A sessão é compactada antes de chegar a esse tamanho.',
  },
  automatic: { en: 'Automatic', pt: 'Automática' },
  badWindow: {
    en: 'Give a whole number, 4000 or more.',
    pt: 'Informe um número inteiro, de 4000 para cima.',
  },
  test: { en: 'Test connection', pt: 'Testar conexão' },
  cancelTest: { en: 'Cancel the test', pt: 'Cancelar o teste' },
  start: { en: 'Connect and start', pt: 'Conectar e começar' },
  ollamaFound: (count: number) => ({
    en: `Ollama is running, with ${counted(count, 'model', 'models')}. It needs no key.`,
    pt: `O Ollama está em execução, com ${counted(count, 'modelo', 'modelos')}. Ele não precisa de chave.`,
  }),
  ollamaEmpty: {
    en: 'Ollama is running, but has no model yet. Get one with “ollama pull”.',
    pt: 'O Ollama está em execução, mas ainda não tem modelos. Baixe um com “ollama pull”.',
  },
  ollamaMissing: {
    en: 'No Ollama is answering. Start it with “ollama serve”.',
    pt: 'Nenhum Ollama está respondendo. Inicie-o com “ollama serve”.',
  },
  ollamaContext: {
    en: 'Start Ollama with OLLAMA_CONTEXT_LENGTH=32000 or more: it silently cuts whatever does not fit.',
    pt: 'Inicie o Ollama com OLLAMA_CONTEXT_LENGTH=32000 ou mais: ele corta sem avisar o que não couber.',
  },
  useOllama: { en: 'Use Ollama', pt: 'Usar o Ollama' },
  lookAgain: { en: 'Look again', pt: 'Procurar de novo' },
  fromEnvironment: {
    en: 'COFRE_PROVIDER, COFRE_MODEL_URL or COFRE_MODEL is set in the environment, and wins over what you save here.',
    pt: 'COFRE_PROVIDER, COFRE_MODEL_URL ou COFRE_MODEL está definida no ambiente e prevalece sobre o que você salvar aqui.',
  },
}
