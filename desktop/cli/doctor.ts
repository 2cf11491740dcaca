import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { messageOf } from '../core/base/errors.ts'
import { unpacked } from '../core/base/installation.ts'
import { findTrustedProgram } from '../core/base/programs.ts'
import type { Cofre } from '../core/cofre.ts'
import { modelStatus } from '../core/models/choice.ts'
import { sandboxStatus } from '../core/sandbox/process/status.ts'
import { findBrowser } from '../core/workbench/browser/find-browser.ts'

/** `missing` keeps the agent from working; `note` limits one feature, or is for the user to set up. */
type Result = { state: 'ok' | 'note' | 'missing'; lines: string[] }

const result = (state: Result['state'], ...lines: string[]): Result => ({ state, lines })

async function versionOf(program: string): Promise<string> {
  const { stdout } = await promisify(execFile)(program, ['--version'], { env: {}, timeout: 20_000 })
  return /\d+(\.\d+)+/.exec(stdout)?.[0] ?? ''
}

const CHECKS: Record<string, (cofre: Cofre) => Promise<Result>> = {
  async sandbox({ host }) {
    const status = await sandboxStatus(host)
    if (!status.ready) {
      return result(
        'missing',
        `Commands are refused. ${status.problem.en}`,
        ...(status.fix ? [status.fix] : []),
      )
    }
    const name = `${status.backend} ${status.version ?? ''}`.trim()
    return result(status.gaps.length ? 'note' : 'ok', name, ...status.gaps.map((gap) => gap.en))
  },

  async git({ host }) {
    const git = findTrustedProgram(host, 'git')
    if (!git) return result('note', 'Not installed. Install git to use it in projects.')
    const version = await versionOf(git)
    const isOld = version.localeCompare('2.32', 'en', { numeric: true }) < 0
    const why =
      'Install 2.32 or later: an older one could commit a stand-in, and shows sealed files in diffs.'
    return isOld ? result('note', version, why) : result('ok', version)
  },

  async ripgrep() {
    const { rgPath } = await import('@vscode/ripgrep')
    return result('ok', await versionOf(unpacked(rgPath)))
  },

  async browser({ host }) {
    const found = findBrowser(host)
    return found
      ? result('ok', found)
      : result('note', '/te2e needs Chromium, Chrome or Edge. Install one, or give its path in Settings.')
  },

  async model({ host }) {
    const { choice, hasKey } = await modelStatus(host)
    if (!choice)
      return result(
        'note',
        'None yet. Choose one in Settings → Model, or set COFRE_PROVIDER (or COFRE_MODEL_URL) and COFRE_MODEL.',
      )
    return result(
      'ok',
      `${choice.model} at ${new URL(choice.baseUrl).origin}, with ${hasKey ? 'a' : 'no'} key`,
    )
  },

  async 'key store'({ host }) {
    if ((await host.keys.kind()) === 'system') return result('ok', "The system's")
    return result(
      'note',
      `The system has none that answers, so keys go in ${host.keys.file}, which only you can read.`,
    )
  },

  async platform({ platform }) {
    const status = await platform.status()
    if (status.kind === 'local') return result('ok', 'Local, started when first needed')
    if (status.problem) return result('note', status.url, status.problem.en)
    return status.signedIn
      ? result('ok', `${status.url}, signed in`)
      : result('note', status.url, 'Not signed in: run `cofre login`.')
  },
}

/** One check that throws does not hide the others. */
export const examine = (cofre: Cofre): Promise<(Result & { name: string })[]> =>
  Promise.all(
    Object.entries(CHECKS).map(async ([name, check]) => ({
      name,
      ...(await check(cofre).catch((error) => result('missing', messageOf(error)))),
    })),
  )
