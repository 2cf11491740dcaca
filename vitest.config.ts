import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig } from 'vitest/config'

const root = import.meta.dirname
const files = globSync('{shared-schema,worker,desktop,test}/**/*.test.ts', {
  cwd: root,
  exclude: ['**/node_modules', 'test/install', 'test/real'],
})

/** `vi.mock` cannot replace a module that an earlier file has loaded. */
const mocksModules = (file: string) => readFileSync(join(root, file), 'utf8').includes('vi.mock(')

export default defineConfig({
  test: {
    // Limits for a hung test, not a measure of speed: many start real servers on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: 3,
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
