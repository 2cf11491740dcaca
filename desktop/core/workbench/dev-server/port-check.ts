import type { Localized } from '../../../../shared-schema/text.ts'
import type { PortCheck } from '../browser/exposure.ts'
import type { DevServer } from './dev-server.ts'
import { holdsPortAlone } from './ports.ts'

const HOLDING = {
  real: {
    en: 'This browser was used while the dev server had real values.',
    pt: 'Este navegador foi usado enquanto o servidor de desenvolvimento tinha valores reais.',
  },
  loans: {
    en: 'This browser was used while a server had lent credentials, so the page may show real data.',
    pt: 'Este navegador foi usado enquanto um servidor tinha credenciais emprestadas, então a página pode mostrar dados reais.',
  },
}

const NOT_LINUX = {
  en: 'Only on Linux can Cofre tell that a port belongs to a server in its sandbox.',
  pt: 'Só no Linux o Cofre consegue saber se uma porta pertence a um servidor do seu sandbox.',
}

const notOurs = (port: number): Localized => ({
  en: `This browser has loaded content from port ${port}, where a server outside Cofre's sandbox may have real values.`,
  pt: `Este navegador carregou conteúdo da porta ${port}, onde um servidor fora do sandbox do Cofre pode ter valores reais.`,
})

/** A page loads hundreds of modules at once, and each look at a port reads /proc. */
const TRUSTED_MS = 250

/** Tells why what a local port serves may hold a real value. All servers count, since one can proxy another. */
export function portCheck(servers: () => DevServer[]): PortCheck {
  const confirmedAt = new Map<number, number>()
  return (port) => {
    const runs = servers().flatMap((server) => server.liveRun ?? [])
    for (const { holds } of runs) if (holds !== 'stand-ins') return HOLDING[holds]
    if (process.platform !== 'linux') return NOT_LINUX
    if (performance.now() < (confirmedAt.get(port) ?? -Infinity) + TRUSTED_MS) return undefined
    if (!runs.some(({ pid }) => holdsPortAlone(pid, port))) return notOurs(port)
    confirmedAt.set(port, performance.now())
    return undefined
  }
}
