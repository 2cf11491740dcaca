// Version managers and task runners. Apart from what they start, they are judged as any unknown program is.
import { Arguments } from '../shell/options.ts'
import { toSource } from '../shell/word.ts'
import { byName, PACKAGE_SCRIPT, type Describe } from './behaviour.ts'

/** `isOwn` tells the operands that come before the command, such as a version. */
const versionManager =
  (actions: RegExp, isOwn: (word: string, at: number) => boolean = () => false): Describe =>
  ({ args: [action = '', ...args] }) => {
    if (!actions.test(action)) return {}
    const { rest } = new Arguments(args, '--node --npm --pnpm --yarn --env --using', true)
    const start = rest.findIndex((word, at) => word !== '--' && !isOwn(word, at))
    return start === -1 ? {} : { starts: [{ words: rest.slice(start) }], launches: true }
  }

const scriptRunner: Describe = ({ args }) => {
  const [action, ...names] = new Arguments(args, '-F --filter --scope --concurrency').words
  return action === 'run' ? { sameAs: names.map((name) => [PACKAGE_SCRIPT, name]) } : {}
}

export const LAUNCHERS = byName<Describe>({
  volta: versionManager(/^run$/),
  'fnm asdf pyenv rbenv': versionManager(/^exec$/),
  mise: versionManager(/^(?:exec|x)$/, (word) => word.includes('@')),
  nvm: versionManager(/^exec$/, (word, at) => !at && /^(?:v?\d|lts\/|default$)/.test(word)),
  direnv: versionManager(/^exec$/, (_, at) => !at),
  'turbo lerna': scriptRunner,
  'make rake rails gradle mvn': () => ({ takesTasks: true }),

  nodemon: ({ args: words }) => {
    const valued = '-x --exec -w --watch -e --ext -i --ignore -d --delay -r --require --config --signal'
    const args = new Arguments(words, valued, true)
    const [program = 'node'] = args.values('-x --exec')
    return { starts: [{ script: [program, ...args.rest.map(toSource)].join(' ') }] }
  },
})
