import { join } from 'node:path'
import { readSmall } from '../base/fs.ts'
import { withoutLogins } from './remove-logins.ts'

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
