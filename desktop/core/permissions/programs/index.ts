import { existsSync } from 'node:fs'
import { usualSpelling } from './aliases.ts'
import { using, type Behaviour, type Call } from './behaviour.ts'
import { FILE_PROGRAMS } from './file-programs.ts'
import { git } from './git.ts'
import { INTERPRETERS } from './interpreters.ts'
import { LAUNCHERS } from './launchers.ts'
import { PACKAGE_MANAGERS } from './package-managers.ts'
import { TEXT_PROGRAMS } from './text-programs.ts'
import { WRAPPER_PROGRAMS } from './wrappers.ts'

const PROGRAMS = new Map([
  ...FILE_PROGRAMS,
  ...TEXT_PROGRAMS,
  ...WRAPPER_PROGRAMS,
  ...INTERPRETERS,
  ...PACKAGE_MANAGERS,
  ['git', git],
])

const TOOLCHAINS =
  /^(?:node|npm|npx|pnpm|yarn|bun|deno|python3?|pip3?|ruby|php|go|cargo|rustc|java|gcc|make|docker|tsc)$/

/** A word such as `/api/users` is more likely a route than a file. */
const looksLikePath = (word: string) =>
  /^(?:~|\.\.)(?:\/|$)/.test(word) ||
  (/^\/(?!usr\/|bin\/)[^/]/.test(word) && existsSync(`/${word.split('/')[1]}`))

/** What a call does. A program that is not known here is ordinary: never called read-only. */
export function describeCall(call: Call): Behaviour {
  const does = lookUp(call)
  const usual = usualSpelling(call.program, call.args, does.valued)
  return usual ? { ...does, sameAs: [usual, ...(does.sameAs ?? [])] } : does
}

function lookUp(call: Call): Behaviour {
  const { program, args } = call
  if (TOOLCHAINS.test(program) && /^(?:--version|-V)$/.test(args.join(' '))) return { reads: true }
  if (/^(?:node|npm|pnpm|yarn|bun) -v$|^go version$/.test([program, ...args].join(' ')))
    return { reads: true }
  if (program === 'node' && args[0] === '--run')
    return lookUp({ ...call, program: 'npm', args: ['run', ...args.slice(1)] })
  const known = PROGRAMS.get(program.replace(/^(python\d)\.\d+$/, '$1'))
  return (
    known?.(call) ?? {
      files: using('name', args.map((word) => word.replace(/^--[\w-]+=/, '')).filter(looksLikePath)),
      ...LAUNCHERS.get(program)?.(call),
    }
  )
}
