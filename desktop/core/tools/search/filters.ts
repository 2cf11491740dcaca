import { anyCase } from '../../base/any-case.ts'

/** Names that are always sealed or guarded. As a ripgrep file type they apply to files, not to folders. */
const NAMES = [
  '*key*',
  '*token*',
  '*secret*',
  '.env',
  '.env.*',
  '*.env',
  '.dev.vars*',
  'credentials.json',
  '*.pem',
  '*.p12',
  '.npmrc',
  '.envrc',
]
const MATCHES_NAMES = new RegExp(
  `^(?:${NAMES.join('|').replaceAll('.', '\\.').replaceAll('*', '.*')})$`,
  'is',
)

/** Folders and files that are sealed or guarded wherever they lie. */
const PATHS = [
  '{secrets,.secrets,.envs,.ssh,.aws,.gnupg,.cofre,.husky,.circleci,.buildkite,.woodpecker}/',
  '**/{.github,.gitea,.forgejo}/{workflows,actions}/',
  '{.gitlab-ci,.travis,.drone,.woodpecker,azure-pipelines,bitbucket-pipelines}.{yml,yaml}',
  'jenkinsfile',
]

/** A glob's last part, if it is plain enough to serve as a ripgrep file type. */
const SIMPLE_LAST_PART = /(?:^|\/)((?:[\w.*-]|\{[\w.,]+\})+)$/

const typeOf = (name: string, globs: string[]) => globs.map((glob) => `--type-add=${name}:${glob}`)
const SENSITIVE_TYPE = typeOf('sensitive', NAMES.map(anyCase))

/** Lists the files that `searchFilters` leaves out by their name. */
export const ONLY_SENSITIVE = [...SENSITIVE_TYPE, '--type=sensitive']

/**
 * Keeps ripgrep away from sensitive files: by name, and by path for `others`.
 * The model's glob never becomes a `--glob`, which would win over these; its last part only narrows the walk.
 */
export function searchFilters(others: string[], glob: string | undefined): string[] {
  const name = glob?.startsWith('!') ? undefined : glob?.match(SIMPLE_LAST_PART)?.[1]
  const narrowing = name && !name.includes('**') ? [...typeOf('wanted', [name]), '--type=wanted'] : []
  const uncovered = others.filter(
    (path) => !MATCHES_NAMES.test(path.slice(path.lastIndexOf('/') + 1)) && !/(?:^|\/)secrets\//.test(path),
  )
  return [
    ...narrowing,
    ...SENSITIVE_TYPE,
    '--type-not=sensitive',
    ...PATHS.map((path) => `--iglob=!${path}`),
    ...uncovered.map((path) => `--glob=!/${path.replace(/[\\*?[\]{}! ]/g, '\\$&')}`),
  ]
}
