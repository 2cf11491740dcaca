// Other spellings that programs accept, so that a rule for one holds for all.
import { Arguments } from '../shell/options.ts'
import { byName } from './behaviour.ts'

/** By program, then by the usual name of a subcommand. */
const SUBCOMMANDS: Record<string, Record<string, string>> = {
  npm: {
    install: 'i add in ins inst insta instal isnt isnta isntal isntall',
    ci: 'clean-install ic install-clean isntall-clean',
    'install-test': 'it',
    'install-ci-test': 'cit sit clean-install-test',
    uninstall: 'un unlink remove rm r',
    update: 'u up upgrade udpate',
    run: 'run-script rum urn',
    test: 't tst',
    exec: 'x',
    init: 'create innit',
    link: 'ln',
    rebuild: 'rb',
    dedupe: 'ddp',
    config: 'c',
    version: 'verison',
    view: 'v info show',
    search: 's se find',
    ls: 'list',
    explain: 'why',
    owner: 'author',
    'dist-tag': 'dist-tags',
    adduser: 'add-user',
  },
  pnpm: {
    install: 'i',
    remove: 'rm un uni uninstall',
    update: 'up upgrade',
    run: 'run-script',
    test: 't tst',
  },
  bun: { install: 'i', add: 'a', remove: 'rm r uninstall' },
  cargo: { build: 'b', check: 'c', doc: 'd', run: 'r', test: 't', remove: 'rm' },
  git: { add: 'stage' },
}

/** npm's commands that have no alias, since it also takes any start that only one name has. */
const NPM_OTHERS = `access audit bugs cache completion deprecate diff docs doctor edit explore find-dupes fund get
  help login logout org outdated pack ping pkg prefix profile prune publish query repo restart root sbom set
  shrinkwrap star stars start stop team token unpublish unstar whoami`

/** Whole starts of a command, by the usual one. */
const STARTS: Record<string, string> = {
  node: 'nodejs',
  npx: 'npm exec',
  bunx: 'bun x',
  'pnpm dlx': 'pnpx',
  pip: 'uv pip',
  dotenv: 'dotenv-cli',
  firebase: 'firebase-tools',
  netlify: 'netlify-cli, ntl',
  vercel: 'vc',
  fly: 'flyctl',
  serverless: 'sls',
  gradle: 'gradlew',
  mvn: 'mvnw',
  make: 'gmake',
  rails: 'rake',
  'yarn add --global': 'yarn global add',
  'docker compose': 'docker-compose',
  'docker build': 'docker image build, docker buildx build',
  'docker rmi': 'docker image rm',
  'docker push': 'docker image push',
  'docker pull': 'docker image pull',
  ...Object.fromEntries(
    'run exec rm kill stop start restart cp'
      .split(' ')
      .map((name) => [`docker ${name}`, `docker container ${name}`]),
  ),
}

/** Options that are one, by program, or by program and subcommand. */
const OPTIONS = byName({
  'rm cp chmod chown': ['-r -R --recursive', '-f --force'],
  git: ['-f --force', '-d --delete', '-a -A --all'],
  'git:commit': ['-n --no-verify'],
  'npm pnpm yarn bun': ['-g --global', '-D --save-dev --dev', '-f --force', '-w --workspace', '-F --filter'],
  curl: ['-X --request'],
  'docker docker-compose podman': ['-v --volumes --volume', '-f --force', '-a --all'],
  kubectl: ['-n --namespace', '-A --all-namespaces'],
})

const namesOf = (program: string) =>
  Object.entries(SUBCOMMANDS[program] ?? {}).flatMap(([usual, others]) =>
    others.split(' ').map((other): [string, string] => [other, usual]),
  )

const OTHER_STARTS = Object.entries(STARTS).flatMap(([usual, others]) =>
  others.split(', ').map((other): [string, string] => [other, usual]),
)

/** Every other spelling in the tables above, with the usual one. */
export const ALIASES: [other: string, usual: string][] = [
  ...OTHER_STARTS,
  ...Object.keys(SUBCOMMANDS).flatMap((program) =>
    namesOf(program).map(([other, usual]): [string, string] => [
      `${program} ${other}`,
      `${program} ${usual}`,
    ]),
  ),
]

const USUAL = new Map(Object.keys(SUBCOMMANDS).map((program) => [program, new Map(namesOf(program))]))
const NPM_NAMES = [...new Set([...namesOf('npm').flat(), ...NPM_OTHERS.split(/\s+/)])]

export function usualSubcommand(program: string, given: string): string {
  let name = given
  if (program === 'npm') {
    const dashed = given.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
    const longer = NPM_NAMES.filter((known) => known.startsWith(dashed))
    name = NPM_NAMES.includes(dashed) ? dashed : longer.length === 1 ? (longer[0] ?? given) : given
  }
  return USUAL.get(program)?.get(name) ?? name
}

/** A call in its usual spelling, if this is another. */
export function usualSpelling(program: string, args: string[], valued?: string): string[] | undefined {
  const unversioned = /^(python|pip)\d[\d.]*$/.exec(program)?.[1]
  if (unversioned) return [unversioned, ...args]
  const words = [program, ...args]
  for (const [other, usual] of OTHER_STARTS) {
    const start = other.split(' ')
    if (start.every((word, at) => word === words[at]))
      return [...usual.split(' '), ...words.slice(start.length)]
  }
  if (!USUAL.has(program)) return undefined
  const alias = new Arguments(args, valued).leading.find((word) => usualSubcommand(program, word) !== word)
  return alias ? [program, ...args.with(args.indexOf(alias), usualSubcommand(program, alias))] : undefined
}

/** An option with its other names, as a list. */
export const sameOptions = (program: string, subcommand: string | undefined, name: string): string =>
  [`${program}:${subcommand}`, program]
    .flatMap((key) => OPTIONS.get(key) ?? [])
    .find((names) => names.split(' ').includes(name)) ?? name
