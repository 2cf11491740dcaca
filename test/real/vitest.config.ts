import { defineConfig } from 'vitest/config'

// These download packages and build real apps, so they run apart from the others, one at a time.
export default defineConfig({
  test: {
    include: ['test/real/*.test.ts'],
    testTimeout: 3_600_000,
    hookTimeout: 300_000,
    maxWorkers: 1,
    disableConsoleIntercept: true,
  },
})
