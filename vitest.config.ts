import { globSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { defineConfig } from 'vitest/config'
import { BaseSequencer, type TestSpecification } from 'vitest/node'

const root = import.meta.dirname
const files = globSync('{shared-schema,worker,desktop,test}/**/*.test.ts', {
  cwd: root,
  exclude: ['**/node_modules', 'test/install', 'test/real'],
})

/** `vi.mock` cannot replace a module that an earlier file has loaded. */
const mocksModules = (file: string) => readFileSync(join(root, file), 'utf8').includes('vi.mock(')

/** The files that start before the rest, in this order. */
const EARLY = [
  // The longest by far.
  /^test\/sandbox\/cases/,
  // These start many programs. Node forks itself for each, which costs more once Playwright or Miniflare is loaded.
  /^test\/(sandbox|git-remote|interrupted-saves|launcher)/,
  /^desktop\/core\/(checkpoints|sandbox|tools|secrets\/(content|project-secrets))/,
  // Few lines but long runs. On a first run Vitest goes by size, and would leave one of them running alone.
  /^test\/(worker\/recovery|admin-cli|ui\/(screens|story|tenants))/,
]

function rankOf({ moduleId, project }: TestSpecification) {
  // An isolated file ends the worker that it follows, so those come before any other.
  if (project.config.isolate) return -1
  const rank = EARLY.findIndex((pattern) => pattern.test(relative(root, moduleId)))
  return rank === -1 ? EARLY.length : rank
}

class EarlyFirst extends BaseSequencer {
  override async sort(specs: TestSpecification[]) {
    return (await super.sort(specs)).toSorted((a, b) => rankOf(a) - rankOf(b))
  }
}

export default defineConfig({
  test: {
    // Limits for a hung test, not a measure of speed: many start real servers on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
    // One more than two cores, since a test often waits for a process.
    maxWorkers: 3,
    sequence: { sequencer: EarlyFirst },
    projects: [
      // These files share each worker's modules and browser, so a test must undo any global that it changes.
      {
        extends: true,
        test: { name: 'shared', include: files.filter((file) => !mocksModules(file)), isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: files.filter(mocksModules) } },
    ],
  },
})
