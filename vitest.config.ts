import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{shared-schema,worker,desktop,test}/**/*.test.ts'],
    exclude: ['**/node_modules/**', 'test/install/**', 'test/real/**'],
    // Limits for a hung test, not a measure of speed: many start real servers on a busy machine.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: 2,
  },
})
