import { readdirSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import { hasCode } from '../base/errors.ts'
import { isInside } from '../base/fs.ts'
import { statsOf } from './locate.ts'
import { walk } from './walk.ts'

/** Files and small folders of the home folder in which other programs keep credentials. */
const CREDENTIALS =
  `.ssh .aws .gnupg .npmrc .netrc .pgpass .pypirc .git-credentials .yarnrc.yml .my.cnf .s3cfg
  .boto .docker/config.json .kube/config .cargo/credentials .cargo/credentials.toml .gem/credentials
  .m2/settings.xml .gradle/gradle.properties .composer/auth.json .terraformrc .config/gh .config/hub
  .config/git/credentials .config/stripe .config/configstore .config/rclone .codex/auth.json
  .claude/.credentials.json .claude.json .pi/agent/auth.json .local/share/opencode/auth.json`.split(/\s+/)

/** The same, but too large to look through for hard links. */
const STORES = [
  ...`.azure .kube .oci .terraform.d .password-store .wrangler .config/.wrangler .config/gcloud .config/op
    .config/doctl .config/netlify .fly .local/share/com.vercel.cli .local/share/keyrings .local/share/cofre
    .local/share/fish .mozilla .config/google-chrome .config/chromium .config/microsoft-edge
    .config/bravesoftware library/keychains library/cookies`.split(/\s+/),
  ...['cofre', 'google/chrome', 'firefox'].map((name) => `library/application support/${name}`),
]

const PLACES = [...CREDENTIALS, ...STORES]

/** `path` is relative to the home folder. */
export function holdsCredentials(path: string): boolean {
  const lower = path.toLowerCase()
  return /^\.\w*history$/.test(lower) || PLACES.some((place) => isInside(place, lower))
}

/** The credential file, in the home folder or in Cofre's data folder, of which this is a hard link. */
export function linkedCredential(stats: Stats, home: string, dataFolder: string): string | undefined {
  const same = (path: string) => {
    const other = statsOf(path)
    return other?.ino === stats.ino && other.dev === stats.dev
  }
  for (const place of CREDENTIALS.map((name) => join(home, name))) {
    const found = filesAt(place, (folder) => [...walk(folder)]).find(same)
    if (found) return found
  }
  return filesAt(dataFolder, readdirSync).find(same)
}

function filesAt(place: string, list: (folder: string) => string[]): string[] {
  if (!statsOf(place)?.isDirectory()) return [place]
  try {
    return list(place).map((name) => join(place, name))
  } catch (error) {
    if (hasCode(error, 'EACCES', 'ENOENT')) return []
    throw error
  }
}
