/** What `git init`, `git clone` and a first commit write. None of it names a program. */
const PLAIN_SETTINGS: Record<string, RegExp> = {
  core: /^(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|eol|worktree|sparsecheckout(cone)?)$/,
  extensions: /^(objectformat|refstorage|relativeworktrees)$/,
  user: /^(name|email)$/,
  lfs: /^repositoryformatversion$/,
  init: /^defaultbranch$/,
  remote: /^(url|fetch|tagopt|promisor|partialclonefilter)$/,
  branch: /^(remote|merge|rebase)$/,
  submodule: /^(url|active)$/,
}

/** A config with only its plain settings. A line that this does not fully understand is dropped. */
export function plainSettings(config: string, keepRemotes: boolean): string {
  let allowed: RegExp | undefined
  const lines = config.split('\n').filter((line) => {
    if (/^\s*\[/.test(line)) {
      const section = /^\s*\[([a-z]+)(?: "[^"\\]*")?\]\s*$/i.exec(line)?.[1]?.toLowerCase() ?? ''
      const isPlain = Object.hasOwn(PLAIN_SETTINGS, section) && (keepRemotes || section !== 'remote')
      allowed = isPlain ? PLAIN_SETTINGS[section] : undefined
      return Boolean(allowed)
    }
    const name = /^\s*([a-z]+)\s*=[^\\]*$/i.exec(line)?.[1]?.toLowerCase()
    return !line.trim() || Boolean(name && allowed?.test(name) && !line.includes('::'))
  })
  return lines.join('\n')
}
