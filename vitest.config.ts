import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig } from 'vitest/config'
import { BaseSequencer, type TestSpecification } from 'vitest/node'

const root = import.meta.dirname
const files = globSync('{shared-schema,worker,desktop,test}/**/*.test.ts', {
  cwd: root,
  exclude: ['**/node_modules', 'test/install', 'test/real'],
})

/** `vi.mock` cannot replace a module that an earlier file has loaded. */
const mocksModules = (file: string) => readFileSync(join(root, file), 'utf8').includes('vi.mock(')

/** Few lines but long runs. On a first run Vitest goes by size, and would leave one of them running alone. */
const SLOW = /\/test\/(sandbox\/cases|worker\/recovery|admin-cli|ui\/(screens|story|tenants))\.test\.ts$/

class SlowFirst extends BaseSequencer {
  override async sort(specs: TestSpecification[]) {
    // An isolated file ends the worker that it follows, so those come before any other.
    const isEarly = ({ moduleId, project }: TestSpecification) =>
      project.config.isolate || SLOW.test(moduleId)
    const sorted = await super.sort(specs)
    return [...sorted.filter(isEarly), ...sorted.filter((spec) => !isEarly(spec))]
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
    sequence: { sequencer: SlowFirst },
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
