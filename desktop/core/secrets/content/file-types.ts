import { isSourceName } from '../../files/path-class.ts'
import { anyOf, anyWord, inOrder } from '../../files/patterns.ts'

/**
 * `settings` are read for secrets, and so is `config` code, where only a quoted string is a value.
 * `source` and `other` files are read for private keys alone.
 */
export type FileType = 'settings' | 'config' | 'source' | 'other' | 'skipped'

const MEDIA = anyWord(
  'png jpe?g gif svg webp avif ico bmp tiff? heic pdf woff2? [ot]tf eot mp[34] webm mov wav ogg',
)
const ARCHIVES = anyWord('zip t?gz [bx]z2? 7z jar')
const GENERATED = anyWord('class pyc wasm s?o a dll exe pdb db sqlite3? map log lockb? tsbuildinfo')
const LOCK_FILE = /[-.](?:lock|shrinkwrap|assets|deps)\.(?:json|yaml|hcl)$/
const SKIPPED = new RegExp(anyOf(inOrder(/\./, anyOf(MEDIA, ARCHIVES, GENERATED), /$/), LOCK_FILE))

const SETTINGS_TYPES = anyWord(`
  json[c5]? ya?ml toml ini cfg cnf conf config properties tf tfvars tfstate tfbackend hcl neon edn xcconfig mk
  xml plist pubxml sh bash zsh fish ps1 bat cmd service cron http rest bicepparam`)
/** As in `app.yml.bak` and `Makefile.local`. */
const ANY_SUFFIX = /(?:[.~][\w~.-]*)?$/
const SETTINGS = new RegExp(inOrder(/\./, SETTINGS_TYPES, ANY_SUFFIX))
const TOOLS = anyWord(
  '(?:gnu)?make just docker container proc caddy vagrant tilt earth gem pip fast app match',
)
/** A tool's own file, such as `Makefile`, and anything that is named as one machine's. */
const TOOL_FILE = new RegExp(anyOf(inOrder(/(?:^|\.)/, TOOLS, /file/, ANY_SUFFIX), /\.local$/))
/** `.s3cfg`, `.terraformrc`, `kubeconfig`, `.docker/config`. */
const SETTINGS_WITHOUT_TYPE =
  /^\.?[\w-]*(?:rc|cfg|conf|config|credentials|creds|profile|env|vars)(?:\.local)?$/
/** Settings under a name of their own, and notes that are named for what they hold. */
const SETTINGS_BY_NAME =
  /^(?:\.htaccess|\.boto|crontab|(?:config|settings|credentials|creds|passwords?)\.txt)$/
/** `env.production`, `.Renviron`, and Ansible's inventories and variables. */
const SETTINGS_PATH = /(?:^|\/)(?:\.?r?env(?:iron|[._-][\w.-]+)|inventory|hosts|(?:group|host)_vars\/.+)$/
const PROSE = /\.(?:md|rst|adoc|po|snap)$/
const CONFIG_CODE = /\.(?:php|py|r[bu]?|[cm]?[jt]s|exs|lua|dart|h|gradle)(?:~|\.(?:bak|old|orig|save))?$/
const CONFIG_WORDS = anyWord(`
  env environment creds local dev prod production staging db database connect connection conexao constants
  salts? parameters firebase passwords? knexfile [aw]sgi signing`)
const CONFIG_NAME = new RegExp(
  anyOf(/conf(?:ig|[^a-z])|settings|credential/, inOrder(/(?:^|[^a-z])/, CONFIG_WORDS, /[^a-z]/)),
)
const CONFIG_FOLDER = /(?:^|\/)(?:configs?|conf|settings|environments|instance|etc)\//

const TEST = /(?:^|[/._-])(?:tests?|specs?|e2e|fixtures?|mocks?|testdata|examples?|samples?)[/._-]/

/** Made-up secrets are at home here. */
export const isTestPath = (path: string): boolean => TEST.test(path.toLowerCase())

export function fileType(spelled: string): FileType {
  const path = spelled.toLowerCase()
  const name = path.slice(path.lastIndexOf('/') + 1)
  if (SKIPPED.test(name)) return 'skipped'
  if (CONFIG_CODE.test(name)) {
    const isConfig = CONFIG_NAME.test(name) || CONFIG_FOLDER.test(path)
    return isConfig && !/[._](?:test|spec|d)\.|^test_/.test(name) ? 'config' : 'source'
  }
  const isScript = /\.(?:sh|bash|zsh|ps1)$/.test(name)
  if (!isScript && (isSourceName(name) || PROSE.test(name))) return 'source'
  const isSettings =
    [SETTINGS, SETTINGS_WITHOUT_TYPE, SETTINGS_BY_NAME, TOOL_FILE].some((names) => names.test(name)) ||
    SETTINGS_PATH.test(path)
  return isSettings ? 'settings' : 'other'
}
