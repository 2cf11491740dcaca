import { existsSync } from 'node:fs'
import { join, sep } from 'node:path'
import { CofreError } from '../../base/errors.ts'
import type { Host } from '../../base/host.ts'
import { findProgram, findTrustedProgram, isProgram } from '../../base/programs.ts'
import { typedPath } from '../../files/folder-picker.ts'

const PROGRAMS = [
  'google-chrome',
  'google-chrome-stable',
  'chromium',
  'chromium-browser',
  'microsoft-edge',
  'microsoft-edge-stable',
]

function usualPlaces(env: NodeJS.ProcessEnv): string[] {
  if (process.platform === 'darwin') {
    return ['/Applications', join(env.HOME ?? '/', 'Applications')].flatMap((folder) =>
      ['Google Chrome', 'Microsoft Edge', 'Chromium'].map(
        (app) => `${folder}/${app}.app/Contents/MacOS/${app}`,
      ),
    )
  }
  return ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge', '/snap/bin/chromium']
}

/**
 * The user's Chrome, Edge or Chromium: the one named in Settings, else the first found.
 * It runs outside the sandbox, so one that the agent could have put in `projectRoot` does not count.
 */
export function findBrowser(host: Host, projectRoot?: string): string | undefined {
  const chosen = host.settings.read().browserPath.trim()
  if (chosen) return isProgram(chosen) ? chosen : undefined
  const onPath = PROGRAMS.flatMap((name) => findTrustedProgram(host, name, projectRoot) ?? [])
  return [...onPath, ...usualPlaces(host.env)].find(isProgram)
}

/** The path to save for a browser that the user typed, by its path or its name. Empty means the first one found. */
export function typedBrowser(host: Host, typed: string): string {
  if (!typed.trim()) return ''
  const path = (!typed.includes(sep) && findProgram(typed.trim(), host.env)) || typedPath(host, typed)
  if (isProgram(path)) return path
  const text = existsSync(path)
    ? {
        en: `${path} is not a program. Give the path of the browser's own executable.`,
        pt: `${path} não é um programa. Informe o caminho do executável do navegador.`,
      }
    : { en: `${path} does not exist.`, pt: `${path} não existe.` }
  throw new CofreError(text, { kind: 'invalid' })
}
