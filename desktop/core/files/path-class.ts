import type { Localized } from '../../../shared-schema/text.ts'
import { PATH_REASONS, SOURCE_REASONS } from './path-reasons.ts'
import { anyOf } from './patterns.ts'

export interface PathClass {
  class: 'sealed' | 'guarded' | 'open'
  /**
   * What a sealed or guarded file is, which decides how the sandbox and the scrubber treat it.
   * `source` is code or an image that a build may need; `template` is `.env.example` and the like;
   * `credentials` is a guarded file that can hold them, such as `.npmrc`, or a settings file that does; `data` is any other.
   */
  kind?: 'dotenv' | 'template' | 'source' | 'credentials' | 'data'
  rule: Rule
  reason: Localized
}

type Rule = keyof typeof PATH_REASONS

const OPEN: PathClass = { class: 'open', rule: 'open', reason: PATH_REASONS.open }

/** Every rule below needs one of these, so most paths of a large project are settled by one test. */
const SUSPECT =
  /key|token|secret|credentials|id_[rde]|jenkinsfile|pipelines|(?:^|\/)\.|\.(?:env|p|jks|kdbx)|[^ -~]/i

const DOTENV = /^#?\.env(?:$|[-_.~# ])|\.env(?:~|\.(?:bak|backup|old|orig|local))?$|^\.dev\.vars/
const TEMPLATE = /(?:^|[-_.])(?:example|sample|template|tmpl|dist)(?:\.env)?$/
const OTHER_FORMAT = /\.(?:[cm]?[jt]s|json|ya?ml|toml|php|sw[op]|enc|gpg)$/
const KEY_STORE =
  /\.(?:pem|p12|pfx|p8|pkcs12|ppk|jks|kdbx)(?:~|\.(?:bak|backup|old|orig))?$|^\.(?:netrc|pgpass|pypirc|git-credentials)$/
const SSH_KEY = /^id_(?:rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/
const SEALING_WORDS = /secret|token|key/

const SOURCE = new RegExp(
  anyOf(
    /\.(?:[cm]?[jt]sx?|vue|svelte|astro|mdx|html?|css|s[ac]ss|less|styl)$/,
    /\.(?:pyi?|rb|erb|php|go|rs|java|kts?|scala|swift|dart|cs|fs|[ch](?:pp|xx)?|cc|mm?)$/,
    /\.(?:exs?|erl|hs|lua|clj[cs]?|zig|sol|r|jl|pl|elm|sh|bash|zsh|ps1|sql|graphql|gql|proto|prisma)$/,
    /\.(?:png|jpe?g|gif|svg|webp|avif|ico|bmp|tiff?|heic)$/,
  ),
)

/** Matched with a space at each change of case, so that `commonKey` holds no monkey. */
const EVERYDAY_WORDS = new RegExp(
  anyOf(
    /key ?(?:board|frame)|key(?:word|stroke|binding|note)/,
    /(?:key ?(?:down|up|press)|keymap|keypad)s?(?![a-z])/,
    /(?<![a-z])(?:(?:use)?hot ?key|monkey|donkey|turkey|hockey|jockey|whiskey)/,
    /tokeni[sz](?:er|e|ation)|secretar(?:y|ies|i[ao])/,
  ),
  'g',
)

const VAULT_FOLDER = /(?:^|\/)\.(?:ssh|aws|gnupg)\//
const ENVS_FOLDER = /(?:^|\/)\.envs\//
const SECRETS_FOLDER = /(?:^|\/)\.?secrets\//
const CREDENTIAL_SETTINGS = /^\.(?:npmrc|envrc(?:\..+)?|yarnrc|yarnrc\.yml)$/
const GIT = /(?:^|\/)\.(?:git(?:\/|$)|husky\/)/
const COFRE = /(?:^|\/)\.cofre(?:\/|$)/
const WORKFLOW = new RegExp(
  anyOf(
    /(?:^|\/)\.(?:(?:github|gitea|forgejo)\/(?:workflows|actions)|circleci|buildkite|woodpecker)\//,
    /(?:^|\/)(?:\.gitlab-ci|\.travis|\.drone|\.woodpecker|azure-pipelines|bitbucket-pipelines)\.ya?ml$/,
    /(?:^|\/)jenkinsfile$/,
  ),
)

/** Whether a file's name, in lower case, is that of code or an image. */
export const isSourceName = (name: string): boolean => SOURCE.test(name)

export const sealed = (kind: PathClass['kind'], rule: Rule): PathClass => ({
  class: 'sealed',
  kind,
  rule,
  reason: (kind === 'source' && SOURCE_REASONS[rule]) || PATH_REASONS[rule],
})
const guarded = (kind: PathClass['kind'], rule: Rule): PathClass => ({
  class: 'guarded',
  kind,
  rule,
  reason: PATH_REASONS[rule],
})

function onlyEverydayWords(name: string): boolean {
  const spaced = name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase()
  const lower = name.toLowerCase()
  // A word that only the joined spelling shows, as in `toKen`, is not explained by any everyday word.
  const hidden = lower.split(SEALING_WORDS).length > spaced.split(SEALING_WORDS).length
  return !hidden && !SEALING_WORDS.test(spaced.replace(EVERYDAY_WORDS, '-'))
}

/** Classes a path by its spelling alone. It is relative to the project, with `/` between its parts. */
export function classifyName(path: string): PathClass {
  if (!SUSPECT.test(path)) return OPEN
  // Some file systems take `ſ` for `s`, and ignore invisible characters.
  const spelled = path.normalize('NFKC').replace(/\p{Cf}/gu, '')
  const lower = spelled.toLowerCase()
  const name = lower.slice(lower.lastIndexOf('/') + 1)

  if (VAULT_FOLDER.test(lower)) return sealed('data', 'folder')
  if (DOTENV.test(name)) {
    if (TEMPLATE.test(name)) return sealed('template', 'dotenv')
    if (name.endsWith('.d.ts')) return sealed('source', 'dotenv')
    return sealed(OTHER_FORMAT.test(name) ? 'data' : 'dotenv', 'dotenv')
  }
  if (name === 'credentials.json' || name === 'serviceaccountkey.json') return sealed('data', 'credentials')
  if (KEY_STORE.test(name) || SSH_KEY.test(name)) return sealed('data', 'keyStore')

  const kind = SOURCE.test(name) ? 'source' : 'data'
  // Its files are dotenv files with names such as `.django` or `production`.
  if (ENVS_FOLDER.test(lower)) return sealed(/^\.?[^.]+$/.test(name) ? 'dotenv' : kind, 'folder')
  if (SECRETS_FOLDER.test(lower)) return sealed(kind, 'folder')
  if (SEALING_WORDS.test(name)) {
    const everyday = kind === 'source' && onlyEverydayWords(spelled.slice(spelled.lastIndexOf('/') + 1))
    return everyday ? guarded(kind, 'everydayWord') : sealed(kind, 'word')
  }

  if (CREDENTIAL_SETTINGS.test(name)) return guarded('credentials', 'settings')
  if (GIT.test(lower)) return guarded('data', 'git')
  if (WORKFLOW.test(lower)) return guarded('data', 'workflow')
  return COFRE.test(lower) ? guarded('data', 'cofre') : OPEN
}

/** What a folder makes of the files in it. The rules for a file's own name do not apply to it. */
export const classifyFolder = (path: string): PathClass => classifyName(`${path}/`)
