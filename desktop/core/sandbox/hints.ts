import { basename, dirname, join, resolve } from 'node:path'
import { foldersBetween, namesIn } from '../base/folders.ts'
import type { SensitiveFile } from '../files/file-index.ts'
import { BY_HAND } from './git/shim.ts'
import type { Prepared } from './prepare.ts'
import { mayWrite, type SandboxRequest } from './request.ts'
import { hides, isSource } from './view/masks.ts'

const REFUSED =
  /permission denied|resource busy|read-only file system|not permitted|would be overwritten|not uptodate|EACCES|EBUSY|EROFS/i
const OFFLINE = /ENOTFOUND|EAI_AGAIN|ENETUNREACH|could not resolve|name resolution|network is unreachable/i
const NO_LOGIN =
  /could not read username|permission denied \(publickey|host key verification failed|ENEEDAUTH/i
const MARKED = /outside of your sparse-checkout definition/
const UNTRACK = 'To stop tracking a sealed file, use git rm --cached --sparse.'
const OUTSIDE = `A command can write only in the project and in $TMPDIR. ${BY_HAND}`
const UNREADABLE = 'No command can read these.'
const UNAPPROVED = 'A command that runs with no prompt cannot read sealed source.'
const READ_ONLY =
  'Sealed source and its folders cannot be changed, except by git. For a checkout, merge or stash, run the git command by itself.'
const UNTOUCHABLE = `A command cannot read, change, move or remove these or their folders, so a checkout, stash or clean that would do so fails. ${BY_HAND}`
const SETTINGS =
  'A command cannot change a settings file that holds a secret. Use edit_file around the secret.'

function whyRefused(file: SensitiveFile, writes: boolean): string {
  if (isSource(file)) return writes ? READ_ONLY : UNAPPROVED
  return file.class === 'open' ? SETTINGS : writes ? UNTOUCHABLE : UNREADABLE
}

/** The sealed files that a refusal names, by path or else by name, or else those in a folder that it names. */
export function refusedFiles({ masks, plan, rules: { root } }: Prepared, output: string): SensitiveFile[] {
  // Git lists the files under its complaint, indented.
  const complaints = output.split(/\n(?![ \t])/).filter((lines) => REFUSED.test(lines))
  if (!complaints.length) return []
  // `sed -i` names only its temporary file.
  if (output.includes('sed: cannot rename')) complaints.push(...plan.argv)
  const words = complaints.flatMap((lines) => lines.match(/[^\s'"`‘’:,;&|()]+/g) ?? [])
  const names = new Set(words.map((word) => basename(word)))
  const paths = new Set(words.map((word) => resolve(root, word.replace(/\/sed\w{6}$/, ''))))
  const found = [
    masks.filter(({ file }) => paths.has(join(root, file.path))),
    masks.filter(({ file }) => names.has(basename(file.path))),
    masks.filter(({ path }) => foldersBetween(root, path).some((folder) => paths.has(folder))),
  ]
  return found.find(({ length }) => length)?.map(({ file }) => file) ?? []
}

/** Says why, when the end of a failed command's output shows that it ran into the sandbox. */
export function hints(prepared: Prepared, output: string): string[] {
  const { masks, plan, rules } = prepared
  const notes: string[] = []
  if (REFUSED.test(output)) {
    const named = refusedFiles(prepared, output)
    for (const [why, files] of Map.groupBy(named, (file) => whyRefused(file, mayWrite(rules.access)))) {
      const paths = files.slice(0, 5).map(({ path }) => path)
      notes.push(`${why === SETTINGS ? 'Read-only' : 'Sealed'}: ${paths.join(', ')}. ${why}`)
    }
    if (
      !named.length &&
      mayWrite(rules.access) &&
      /read-only file system|EROFS/i.test(output) &&
      !output.includes('.git/')
    ) {
      notes.push(OUTSIDE)
    }
    if (/\.git\/(config|hooks)/.test(output))
      notes.push(
        `Git's hooks are read-only in the sandbox, and so are its settings but for plain ones that git config sets. ${BY_HAND}`,
      )
  }
  if (MARKED.test(output) && masks.some((mask) => hides(mask) && output.includes(basename(mask.path))))
    notes.push(UNTRACK)
  if (!plan.network && mayWrite(rules.access) && OFFLINE.test(output)) {
    notes.push('The network is switched off in Settings → Sandbox.')
  }
  if (NO_LOGIN.test(output))
    notes.push(
      `The sandbox has none of the user's logins or keys. To push or fetch, use git_remote. ${BY_HAND}`,
    )
  return notes
}

/**
 * A project that lies right in the home folder or in `/tmp` has the sandbox's private one above it, so a write to
 * `../b` cannot fail. Call this before the command; what it gives tells, after it, of such writes.
 */
export function strayWrites({ plan, rules }: Prepared, { command }: SandboxRequest): () => string[] {
  const above = plan.mounts.findLast(({ path, as }) => as === 'write' && path === dirname(rules.top))
  if (!above?.source || !command.includes('..')) return () => []
  const { path, source } = above
  const before = new Set([...namesIn(source), basename(rules.top)])
  return () =>
    namesIn(source)
      .filter((name) => !before.has(name) && !name.startsWith('.'))
      .slice(0, 5)
      .map((name) => `${join(path, name)} is in a folder private to the sandbox: the user does not see it.`)
}
