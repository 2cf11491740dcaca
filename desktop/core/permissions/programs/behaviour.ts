import type { Paths } from '../../files/paths.ts'

/** A program about to run. */
export interface Call {
  /** Its name in lower case, without a folder. */
  program: string
  args: string[]
  /** A here-document or here-string. */
  input?: string
  /** The file that `<` gives it. */
  inputFile?: string
  /** The real folder that it runs in. */
  cwd: string
  /** The branch that an earlier command of the line has switched to. */
  branch?: string
  paths: Paths
}

export interface FileUse {
  path: string
  /**
   * - `content`: reads, changes or removes it.
   * - `tree`: the same, and it may well be a folder.
   * - `either`: the same, unless it is a branch or some other name.
   * - `code`: runs it, as a build may do with sealed source.
   * - `stage`: hands it to git unseen, as `git add -A` may do with sealed source and templates.
   * - `name`: lists it or looks it up.
   */
  use: 'content' | 'tree' | 'either' | 'code' | 'stage' | 'name'
}

/** Another command that a program starts: as words, or as shell text. `cwd` is where, if elsewhere. */
export type Started = ({ words: string[] } | { script: string; packageScript?: string }) & { cwd?: string }

/** What a call does, as far as its words tell. */
export interface Behaviour {
  /** It does nothing itself but read, and start `starts`. */
  reads?: boolean
  files?: FileUse[]
  starts?: Started[]
  /** It only launches what it starts, as `npx` does, so a rule that names both means the latter. */
  launches?: boolean
  /** Other commands that it amounts to, as `bash a.sh` does to `./a.sh`. Only the rules see these. */
  sameAs?: string[][]
  /** Narrower commands that a user's rule for this one holds for too: `pnpm add`, for `pnpm install`. */
  covers?: string[][]
  /** `NAME=value` words that it puts in the environment. */
  assigns?: string[]
  /** The folder that `files` and `starts` are relative to, if not its own. */
  cwd?: string
  /** It runs code that is not in the line: `shell` commands, or a program in another `language`. */
  runsUnseen?: 'shell' | 'language'
  /** The words that "always allow" would cover. By default: the program and its first operand. */
  grant?: string[]
  /** The arguments as rules should see them, and which of their options take a value. */
  args?: string[]
  valued?: string
  /** Each operand is a task of its own, as in `make build deploy`. */
  takesTasks?: boolean
  /** The branch that it switches to. */
  branch?: string
  /** A git command that brings the working tree to a committed state, or the reverse. */
  plainGit?: boolean
}

/** Stands for whichever package manager runs a package.json script: its first argument is the script's name. */
export const PACKAGE_SCRIPT = 'package script'

export type Describe = (call: Call) => Behaviour

export const using = (use: FileUse['use'], paths: string[]): FileUse[] => paths.map((path) => ({ path, use }))

/** A table of programs in which one entry may serve several names, written with spaces between. */
export const byName = <T>(table: Record<string, T>): Map<string, T> =>
  new Map(Object.entries(table).flatMap(([names, entry]) => names.split(/\s+/).map((name) => [name, entry])))
