import type { Arguments } from '../shell/options.ts'
import type { Rule } from './rule.ts'

const operand = (pattern: RegExp) => (args: Arguments) =>
  args.words.slice(1).some((word) => pattern.test(word))

/** `git checkout main` changes branch; with a path it throws away that file's changes. */
const namesFiles = (args: Arguments) =>
  args.operands.some(({ afterDashes }) => afterDashes) ||
  (args.operands.length > 2 && !args.has('-b -B')) ||
  operand(/^\.\.?(?:\/|$)|^:\/|\*|\/$/)(args)

export const GIT_RULES: Rule[] = [
  {
    id: 'git-force-push',
    pattern: 'git push --force',
    reason: {
      en: "It overwrites or deletes branches on the remote, other people's commits included.",
      pt: 'Sobrescreve ou exclui branches no remoto, inclusive commits de outras pessoas.',
    },
    forms: [
      {
        run: 'git push',
        options: '-f --force --force-with-lease --mirror -d --delete --prune',
        askIfUnknown: true,
      },
      { run: 'git push', when: operand(/^[+:]./) },
    ],
    catches: ['git push -uf origin main', 'git push origin :old', 'git push --force-w', 'git push $FLAGS'],
    leaves: [
      'git push -u origin fix-force',
      'git push --follow-tags',
      'git push origin "$(git branch --show-current)"',
    ],
  },
  {
    id: 'git-discard',
    pattern: 'git reset --hard, git restore, git checkout -- FILE',
    reason: {
      en: 'It discards changes that were never committed.',
      pt: 'Descarta alterações que nunca entraram em um commit.',
    },
    forms: [
      { run: 'git reset', options: '--hard --merge', askIfUnknown: true },
      { run: 'git checkout|switch', options: '-f --force --discard-changes' },
      { run: 'git checkout', when: namesFiles },
      { run: 'git restore', unless: '-S --staged' },
      { run: 'git restore', options: '-W --worktree' },
      { run: 'git rm', options: '-f --force', unless: '--cached' },
      { run: 'git worktree remove', options: '-f --force' },
      { run: 'git checkout-index|submodule', options: '-f --force' },
      { run: 'git read-tree', options: '--reset' },
    ],
    catches: [
      'git reset HEAD --hard',
      'git checkout .',
      'git checkout main -- src',
      'git restore src/a.ts',
      'git switch -f main',
    ],
    leaves: [
      'git reset --soft HEAD~1',
      'git checkout -b fix origin/main',
      'git checkout v1.2',
      'git restore --staged a.ts',
    ],
  },
  {
    id: 'git-clean',
    pattern: 'git clean',
    reason: {
      en: 'It deletes untracked files, which git cannot bring back.',
      pt: 'Exclui arquivos não rastreados, que o git não consegue recuperar.',
    },
    forms: [{ run: 'git clean', unless: '-n --dry-run' }],
    catches: ['git clean -xdf', 'git clean -f -e -n', 'git clean -nf --no-dry-run'],
    leaves: ['git clean -nd'],
  },
  {
    id: 'git-drop',
    pattern: 'git branch -D, git stash drop',
    reason: {
      en: 'It drops commits or stashes that may exist nowhere else.',
      pt: 'Descarta commits ou stashes que talvez não existam em outro lugar.',
    },
    forms: [
      { run: 'git branch', options: '-D -M -C -f --force' },
      { run: 'git checkout', options: '-B' },
      { run: 'git switch', options: '-C' },
      { run: 'git switch', when: (args) => args.options.some(({ name }) => name === '--force-create') },
      { run: 'git stash drop|clear' },
      { run: 'git reflog expire|delete|drop' },
      { run: 'git update-ref|prune' },
      { run: 'git gc', options: '--prune' },
    ],
    catches: [
      'git branch --delete --force old',
      'git stash clear',
      'git reflog expire --all',
      'git gc --prune=now',
    ],
    leaves: ['git branch -d merged', 'git stash pop', 'git stash push -m drop', 'git gc'],
  },
  {
    id: 'git-rewrite',
    pattern: 'git rebase, git commit --amend',
    reason: { en: 'It rewrites commits that already exist.', pt: 'Reescreve commits que já existem.' },
    forms: [
      { run: 'git rebase', unless: '--continue --abort --quit --show-current-patch' },
      { run: 'git commit', options: '--amend' },
      { run: 'git filter-branch|filter-repo' },
    ],
    catches: ['git rebase -i HEAD~3', 'git commit --amend --no-edit', 'git filter-branch --all'],
    leaves: ['git rebase --continue', 'git commit -m --amend', 'git pull --rebase'],
  },
]
