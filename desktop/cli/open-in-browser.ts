import { hasDisplay, type Host } from '../core/base/host.ts'

/** The caller also prints the link, for where there is no browser. */
export async function openInBrowser({ env }: Host, link: string): Promise<void> {
  if (!hasDisplay(env)) return
  const { default: open } = await import('open')
  await open(link).catch(() => console.error('No browser could be started: open the link yourself.'))
}
