import { dirname } from 'node:path'
import { CofreError } from '../../base/errors.ts'
import { realPathOf } from '../../base/fs.ts'
import type { GitOptions, GitResult, Host } from '../../base/host.ts'
import { findTrustedProgram } from '../../base/programs.ts'
import { inertCall, isPlumbing, runToEnd } from '../../git/inert-git.ts'
import { repositoryOf } from '../../git/layout.ts'
import type { Mount, Plan } from '../plan.ts'
import { confineOwn } from '../process/backend.ts'
import { isShown, systemView } from '../system/system-view.ts'

function planGit(host: Host, root: string, args: string[], options: GitOptions): Plan | undefined {
  const git = realPathOf(findTrustedProgram(host, 'git', root) ?? '')
  if (!git) return undefined
  const repository = repositoryOf(root)
  const mounts: Mount[] = systemView(host, root)
  if (!isShown(mounts, git)) mounts.push({ path: dirname(dirname(git)), as: 'read' })
  mounts.push({ path: repository?.top ?? root, as: 'read' })
  for (const path of repository ? [repository.commonDir, repository.gitDir] : []) {
    mounts.push({ path, as: options.write ? 'write' : 'read' })
  }
  if (options.from) mounts.push({ path: options.from, as: 'read' })
  const call = inertCall(args, options)
  return { argv: [git, ...call.args], cwd: root, env: call.env, network: false, mounts, pinned: [] }
}

/**
 * Cofre's own git call in a project: confined, with no network, and read-only unless `write` is set.
 * It sees the real files, so its output is for Cofre and never for the model. Exit code 127 means no git.
 */
export async function runGit(
  host: Host,
  root: string,
  args: string[],
  options: GitOptions = {},
): Promise<GitResult> {
  const plan = planGit(host, root, args, options)
  if (!plan) return { exitCode: 127, stdout: Buffer.alloc(0), stderr: 'git is not installed' }
  const confined = await confineOwn(host, plan)
  const result = confined && (await runToEnd(confined, root, options.input))
  if (result && !(result.exitCode && /^(bwrap|sandbox-exec): /.test(result.stderr))) return result
  if (!isPlumbing(args)) {
    throw new CofreError(
      {
        en: 'This git call needs the sandbox, which does not work here. Run `cofre doctor`.',
        pt: 'Esta chamada do git precisa da sandbox, que não funciona aqui. Rode `cofre doctor`.',
      },
      { code: 'no-sandbox' },
    )
  }
  const [file = '', ...rest] = plan.argv
  return runToEnd({ file, args: rest, env: plan.env }, root, options.input)
}
