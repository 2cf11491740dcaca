import type { Localized } from '../../../../shared-schema/text.ts'

export const NETWORK_OFF: Localized = {
  en: 'The network is off in Settings → Sandbox, so nothing could reach a dev server. Turn it on first.',
  pt: 'A rede está desligada em Configurações → Sandbox, então nada alcançaria o servidor. Ligue-a primeiro.',
}

export const NETWORK_TURNED_OFF: Localized = {
  en: 'The dev server was stopped: the network was turned off in Settings → Sandbox.',
  pt: 'O servidor foi parado: a rede foi desligada em Configurações → Sandbox.',
}

export const AGENT_BUSY: Localized = {
  en: 'The agent is writing or running a command. Wait for it, or stop it, before using real values.',
  pt: 'O agente está gravando ou executando um comando. Espere ou interrompa-o antes de usar valores reais.',
}

export const RESTARTING_FOREVER: Localized = {
  en: 'The dev server was stopped: secret files keep changing while it runs, and each change restarts it.',
  pt: 'O servidor foi parado: arquivos secretos mudam sem parar enquanto ele roda, e cada mudança o reinicia.',
}

export const ENDED_AT_ONCE: Localized = {
  en: 'The command ended with code 0 before any server was up. It must keep running in the foreground, with no & or nohup.',
  pt: 'O comando terminou com o código 0 antes de um servidor subir. Ele precisa continuar em primeiro plano, sem & nem nohup.',
}

export const notAllowed = (command: string, reason: Localized): Localized => ({
  en: `The dev server was not started with “${command}”. ${reason.en}`,
  pt: `O servidor não foi iniciado com “${command}”. ${reason.pt}`,
})

export const portInUse = (port: string | number | undefined): Localized => ({
  en: `${port ? `Port ${port}` : "The server's port"} is already in use by another program. Stop that program, or use another port.`,
  pt: `${port ? `A porta ${port}` : 'A porta do servidor'} já está em uso por outro programa. Encerre esse programa ou use outra porta.`,
})

export function exited(code: number | null): Localized {
  const [en, pt] = code === null ? ['', ''] : [` with code ${code}`, ` com o código ${code}`]
  const missing = code === 127
  return {
    en: `The dev server exited${en}.${missing ? ' A program was not found: are the dependencies installed?' : ''}`,
    pt: `O servidor terminou${pt}.${missing ? ' Um programa não foi encontrado: as dependências estão instaladas?' : ''}`,
  }
}

export const NOT_LISTENING: Localized = {
  en: 'The dev server’s command still runs, but it is not listening. It may have crashed: see the log. A watcher starts it again after an edit.',
  pt: 'O comando do servidor ainda roda, mas não aceita conexões. Ele pode ter falhado: veja o log. Um watcher o inicia de novo depois de uma alteração.',
}
