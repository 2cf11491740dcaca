import type { Localized } from '../../../../shared-schema/text.ts'

/** Says something of the dev server, or of the background process with this name. */
const about = (name: string | undefined, en: string, pt: string): Localized => ({
  en: `${name ? `The process ${name}` : 'The dev server'} ${en}`,
  pt: `${name ? `O processo ${name}` : 'O servidor'} ${pt}`,
})

export const NETWORK_OFF: Localized = {
  en: 'The network is off in Settings → Sandbox, so nothing could reach a dev server or a background process. Turn it on first.',
  pt: 'A rede está desligada em Configurações → Sandbox, então nada alcançaria o servidor ou um processo em segundo plano. Ligue-a primeiro.',
}

export const networkTurnedOff = (name?: string): Localized =>
  about(
    name,
    'was stopped: the network was turned off in Settings → Sandbox.',
    'foi parado: a rede foi desligada em Configurações → Sandbox.',
  )

export const AGENT_BUSY: Localized = {
  en: 'The agent is writing or running a command. Wait for it, or stop it, before using real values.',
  pt: 'O agente está gravando ou executando um comando. Espere ou interrompa-o antes de usar valores reais.',
}

export const restartingForever = (name?: string): Localized =>
  about(
    name,
    'was stopped: secret files keep changing while it runs, and each change restarts it.',
    'foi parado: arquivos secretos mudam sem parar enquanto ele roda, e cada mudança o reinicia.',
  )

export const ENDED_AT_ONCE: Localized = {
  en: 'The command ended with code 0 before any server was up. It must keep running in the foreground, with no & or nohup.',
  pt: 'O comando terminou com o código 0 antes de um servidor subir. Ele precisa continuar em primeiro plano, sem & nem nohup.',
}

export const notAllowed = (command: string, reason: Localized, name?: string): Localized =>
  about(
    name,
    `was not started with “${command}”. ${reason.en}`,
    `não foi iniciado com “${command}”. ${reason.pt}`,
  )

export const portInUse = (port: string | number | undefined): Localized => ({
  en: `${port ? `Port ${port}` : "The server's port"} is already in use by another program. Stop that program, or use another port.`,
  pt: `${port ? `A porta ${port}` : 'A porta do servidor'} já está em uso por outro programa. Encerre esse programa ou use outra porta.`,
})

export function exited(code: number | null, name?: string): Localized {
  const [en, pt] = code === null ? ['', ''] : [` with code ${code}`, ` com o código ${code}`]
  const missing = code === 127
  return about(
    name,
    `exited${en}.${missing ? ' A program was not found: are the dependencies installed?' : ''}`,
    `terminou${pt}.${missing ? ' Um programa não foi encontrado: as dependências estão instaladas?' : ''}`,
  )
}

export const NOT_LISTENING: Localized = {
  en: 'The dev server’s command still runs, but it is not listening. It may have crashed: see the log. A watcher starts it again after an edit.',
  pt: 'O comando do servidor ainda roda, mas não aceita conexões. Ele pode ter falhado: veja o log. Um watcher o inicia de novo depois de uma alteração.',
}

export const FINISHED: Localized = {
  en: 'The command ended with code 0.',
  pt: 'O comando terminou com o código 0.',
}

export const ONLY_STAND_INS: Localized = {
  en: 'Only the dev server can run with real values.',
  pt: 'Só o servidor de desenvolvimento pode rodar com valores reais.',
}

export const noSuchProcess = (name: string, others: string[]): Localized => ({
  en: `There is no background process called ${name}.${others.length ? ` There are: ${others.join(', ')}.` : ''}`,
  pt: `Não há um processo em segundo plano chamado ${name}.${others.length ? ` Existem: ${others.join(', ')}.` : ''}`,
})

/** What the log says before a restart that the user did not ask for with Start. */
export const RESTART_REASONS = {
  agentChanges: {
    en: 'The agent is about to make a change: back to stand-ins.',
    pt: 'O agente vai fazer uma alteração: de volta aos valores substitutos.',
  },
  standIns: { en: 'Back to stand-ins.', pt: 'De volta aos valores substitutos.' },
  secrets: { en: 'A secret file changed: restarting.', pt: 'Um arquivo secreto mudou: reiniciando.' },
  loans: { en: 'The loans changed: restarting.', pt: 'Os empréstimos mudaram: reiniciando.' },
}

export const starting = (command: string, real: boolean): Localized => ({
  en: `${command} (${real ? 'real values' : 'stand-ins'})`,
  pt: `${command} (valores ${real ? 'reais' : 'substitutos'})`,
})
