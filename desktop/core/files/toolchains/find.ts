import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { isInside, realPathOf } from '../../base/fs.ts'
import { orNothing } from '../../base/processes.ts'
import { isProgram } from '../../base/programs.ts'
import { classifyName } from '../path-class.ts'

/** Version managers, whose shims need the rest of their folder, and installed packages. */
const WHOLE =
  /^.*?\/(?:\.(?:volta|pyenv|rbenv|nodenv|goenv|asdf|sdkman|proto|linuxbrew)|\.local\/share\/(?:mise|pnpm)|node_modules)(?=\/|$)/

/** What a program in `X/bin` may need of `X`. Never all of it: `~/.cargo` also holds a registry token. */
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include', 'share', 'conf', 'ssl', 'pyvenv.cfg']
const GO_ROOT = ['pkg', 'src', 'go.env', 'VERSION']

/** What some toolchains keep elsewhere in the home folder. */
const COMPANIONS: [RegExp, string[]][] = [
  [/\/\.cargo\/bin$/, ['.rustup']],
  [/\/\.asdf\//, ['.tool-versions']],
]

export interface Toolchains {
  /** PATH, with each folder at its real place. */
  path: string[]
  shown: string[]
  /** Secret files that lie among the programs. */
  denied: string[]
}

function neededBy(folder: string, home: string): string[] {
  const companions = COMPANIONS.flatMap(([pattern, names]) => (pattern.test(folder) ? names : []))
  const extras = companions.map((name) => join(home, name))
  const whole = WHOLE.exec(folder)?.[0]
  if (whole) return [whole, ...extras]
  const prefix = dirname(folder)
  // `~/lib` is the user's, `~/.local/share` holds every app's data, and a sibling project is no toolchain.
  if (prefix === join(home, '.local')) return [folder, join(prefix, 'lib')]
  const isProject = ['.git', 'package.json'].some((name) => existsSync(join(prefix, name)))
  if (!/^s?bin$/.test(basename(folder)) || isInside(prefix, home) || isProject) return [folder]
  const beside = [...BESIDE_BIN, ...(existsSync(join(prefix, 'go.env')) ? GO_ROOT : [])]
  return [folder, ...beside.map((name) => join(prefix, name)), ...extras]
}

/** What the programs on PATH, and those that the project links to, need in order to run, beyond the system's folders. */
export function findToolchains(
  folders: { path: string[]; linked: string[] },
  isInSystem: (path: string) => boolean,
  places: { home: string; data: string; project: string },
): Toolchains {
  const { home, data, project } = places
  const tooWide = (path: string) =>
    [home, data, project].some((place) => isInside(path, place)) || isInside(data, path)
  const path = [...new Set(folders.path.flatMap((folder) => realPathOf(folder) ?? []))]
  const wanted = new Set<string>()
  const denied: string[] = []
  for (const folder of new Set([...path, ...folders.linked])) {
    // WSL puts Windows' folders on PATH; their programs would run outside any sandbox.
    if (isInSystem(folder) || isInside(project, folder) || tooWide(folder) || /^\/mnt\/[a-z]\//.test(folder))
      continue
    // A command may have chosen a folder that is not on PATH, so no link in or beside it is followed.
    const follows = path.includes(folder)
    for (const needed of neededBy(folder, home))
      if (follows || realPathOf(needed) === needed) wanted.add(needed)
    if (WHOLE.test(folder)) continue
    for (const entry of orNothing(() => readdirSync(folder, { withFileTypes: true }))) {
      const file = join(folder, entry.name)
      const target = follows && entry.isSymbolicLink() ? realPathOf(file) : undefined
      if (target && isProgram(target)) {
        const installed = WHOLE.test(target) || basename(dirname(target)) === 'bin'
        for (const needed of installed ? neededBy(dirname(target), home) : [target]) wanted.add(needed)
      } else if (entry.isFile() && classifyName(entry.name).class !== 'open' && !isProgram(file))
        denied.push(file)
    }
  }
  const usable = [...wanted].filter(
    (each) => realPathOf(each) && !tooWide(each) && !isInside(project, each) && !isInSystem(each),
  )
  const shown = usable.filter((each) => !usable.some((other) => other !== each && isInside(other, each)))
  return { path, shown, denied }
}
