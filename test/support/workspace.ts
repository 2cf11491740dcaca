import { execFileSync } from 'node:child_process'
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { changedSince } from '../../desktop/core/base/fs.ts'
import { Cofre } from '../../desktop/core/cofre.ts'

/** Maintenance is one more process after each commit, and finds nothing to do in a repository this small. */
const GIT_SETTINGS = ['user.name=Test', 'user.email=test@example.com', 'maintenance.auto=false']

/** A folder that is removed when the running test ends. */
export function scratch() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'cofre-test-')))
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }))
  return root
}

/** A throwaway project, home folder and data folder, and an environment that knows only those. */
export function workspace(files = {}, root = scratch()) {
  const [project, home, data] = ['project', 'home', 'data'].map((name) => join(root, name))
  for (const folder of [project, home]) mkdirSync(folder, { recursive: true })
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    COFRE_HOME: data,
    COFRE_KEY_STORE: 'file',
    LANG: 'C.UTF-8',
    // In a new home folder, npm would ask the registry for its own latest version at every start.
    NPM_CONFIG_UPDATE_NOTIFIER: 'false',
  }
  const space = {
    root,
    project,
    home,
    data,
    env,
    write(path, content) {
      mkdirSync(dirname(join(project, path)), { recursive: true })
      writeFileSync(join(project, path), content)
    },
    read: (path) => readFileSync(join(project, path), 'utf8'),
    /** Waits until a file's last change can be told from one made now. */
    aged: (path) =>
      expect.poll(() => changedSince(statSync(join(project, path)), Date.now()), { interval: 5 }).toBe(false),
    git: (...args) =>
      execFileSync('git', [...GIT_SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
        cwd: project,
        env,
        encoding: 'utf8',
        stdio: 'pipe',
      }),
    /** Core, in this process. It is closed when the test ends. */
    open(extraEnv = {}) {
      const cofre = new Cofre({ ...env, ...extraEnv })
      onTestFinished(() => cofre.close())
      return { cofre, project: cofre.project(project) }
    },
  }
  for (const [path, content] of Object.entries(files)) space.write(path, content)
  return space
}

/** The bytes of every file under a folder as one text, to search for a canary. */
export function allTextUnder(folder, retries = 10) {
  try {
    return readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
      .join('\n')
  } catch (error) {
    // A running Cofre renames files into place. Skipping one that has gone could miss a canary.
    if (error.code !== 'ENOENT' || retries === 0) throw error
    return allTextUnder(folder, retries - 1)
  }
}

export const readCases = (name) =>
  readFileSync(join(import.meta.dirname, '../cases', name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
