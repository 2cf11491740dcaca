import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { readSmall } from '../../base/fs.ts'
import type { Host } from '../../base/host.ts'
import { parseLabelled, type Setting } from '../../git/config-text.ts'
import { withoutLogins } from '../../secrets/remove-logins.ts'
import { findProgram } from './programs.ts'

/** For each settings file in the home folder, the lines that a command may see. */
const REGISTRY_LINES: Record<string, RegExp> = {
  '.npmrc': new RegExp(
    `^\\s*(?:${[
      /(?:@[\w.-]+:)?registry|(?:https-|no)?proxy|strict-ssl|cafile/.source,
      /fund|audit|ignore-scripts|legacy-peer-deps|save-(?:exact|prefix)|engine-strict|nodedir/.source,
      /omit-lockfile-registry-resolved|min(?:imum)?-release-age|fetch-[a-z-]+/.source,
    ].join('|')})\\s*=`,
  ),
  '.yarnrc': /^"?(?:(?:@[\w.-]+:)?registry|(?:https-)?proxy|strict-ssl)"?\s/,
  '.yarnrc.yml': /^(?:npmRegistryServer|https?Proxy|enableStrictSsl|enableScripts):/,
  '.config/pip/pip.conf': /^(?:\[\w+\]\s*$|(?:(?:extra-)?index-url|trusted-host|proxy|timeout)\s*=)/,
}

/** The user's registry settings with no login or token, by path in the home folder. */
export function registrySettings(home: string): [path: string, text: string][] {
  return Object.entries(REGISTRY_LINES).flatMap(([name, allowed]) => {
    const lines = readSmall(join(home, name))
      .split(/\r?\n/)
      .filter((line) => allowed.test(line))
    return lines.length ? [[name, `${withoutLogins(lines.join('\n'))}\n`]] : []
  })
}

export interface GitPreferences {
  settings: Setting[]
  ignore: string
  attributes: string
}

const GIT_KEYS =
  '^(user\\.(name|email)|init\\.defaultbranch|core\\.(autocrlf|eol|excludesfile|attributesfile)|pull\\.(rebase|ff)|merge\\.conflictstyle|(commit|tag)\\.gpgsign|filter\\.lfs\\..*)$'

/** Who the user is to git, and the few settings that change what it does to files and commits. */
export async function gitPreferences(host: Host, home: string, project: string): Promise<GitPreferences> {
  const { XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL } = host.env
  const folder = join(XDG_CONFIG_HOME || join(home, '.config'), 'git')
  const git = findProgram('git', host.env, project)
  const configured =
    GIT_CONFIG_GLOBAL || readSmall(join(home, '.gitconfig')) || readSmall(join(folder, 'config'))
  // This reads the home folder, so it is not confined. It starts no program, and `includeIf` needs the project.
  const listed = await new Promise<string>((resolve) => {
    if (!git || !configured) return resolve('')
    const args = ['config', '--includes', '--show-scope', '-z', '--get-regexp', GIT_KEYS]
    const env = { HOME: home, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL }
    execFile(git, args, { cwd: project, env, timeout: 10_000 }, (_error, stdout) => resolve(stdout))
  })
  const settings = new Map<string, string>()
  for (const [scope, key, value] of parseLabelled(listed)) {
    if (scope === 'global') settings.set(key, value)
  }
  const take = (key: string, usual: string) => {
    const path = settings.get(key)?.replace(/^~(?=\/)/, () => home) ?? join(folder, usual)
    settings.delete(key)
    return readSmall(path)
  }
  const [ignore, attributes] = [
    take('core.excludesfile', 'ignore'),
    take('core.attributesfile', 'attributes'),
  ]
  return { settings: [...settings], ignore, attributes }
}
