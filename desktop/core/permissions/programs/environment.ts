import { UNKNOWN } from '../shell/word.ts'
import type { Behaviour } from './behaviour.ts'

export const ASSIGNMENT = /^([A-Za-z_]\w*)(?:\[[^\]]*\])?\+?=(.*)$/s

/** Variables whose value some program runs as a command. */
const COMMANDS =
  /^(?:(?:GIT_|MAN)?PAGER|(?:GIT_(?:SEQUENCE_)?)?EDITOR|VISUAL|GIT_SSH(?:_COMMAND)?|GIT_EXTERNAL_DIFF|(?:GIT|SSH)_ASKPASS|GIT_PROXY_COMMAND|PROMPT_COMMAND|LESSOPEN|LESSCLOSE)$/
/** Variables that change which code a program loads, or where it works. */
const STEERING = new RegExp(
  `^(?:${[
    /PATH|HOME|PWD|CDPATH|IFS|ENV|SHELL|SHELLOPTS|BASH\w*|LD_\w+|DYLD_\w+/.source,
    /NODE_(?:OPTIONS|PATH)|PYTHON(?:PATH|STARTUP|HOME)|PERL5\w+|RUBYOPT/.source,
    /XDG_CONFIG_HOME|RIPGREP_CONFIG_PATH|AWKPATH|GCONV_PATH|npm_config_\w+|NPM_CONFIG_\w+/.source,
    /GIT_(?!AUTHOR_|COMMITTER_|TERMINAL_PROMPT|OPTIONAL_LOCKS)\w+/.source,
  ].join('|')})$`,
)
/** These can define a git alias, or run a command before each one. */
const OPAQUE = /^(?:GIT_CONFIG_(?:COUNT|PARAMETERS)|PS4)$/

/** What setting a variable does to the commands that follow. */
export function describeAssignment(word: string): Behaviour {
  const [, name, value = ''] = ASSIGNMENT.exec(word) ?? []
  if (name === undefined) return { reads: !word.includes(UNKNOWN) }
  if (OPAQUE.test(name)) return { runsUnseen: 'shell' }
  if (!COMMANDS.test(name)) return { reads: !STEERING.test(name) }
  const harmless = /^(?:cat|true|:|)$/.test(value)
  return { reads: harmless, starts: harmless ? [] : [{ script: value.replace(/^\|/, '') }] }
}
