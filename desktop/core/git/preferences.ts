import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { readSmall } from '../base/fs.ts'
import type { Host } from '../base/host.ts'
import { findTrustedProgram } from '../base/programs.ts'
import { parseLabelled, type Setting } from './config-text.ts'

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
  const git = findTrustedProgram(host, 'git', project)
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
