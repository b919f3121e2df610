import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
    // Loading the product anew for each file would take a seventh of the run.
    isolate: false,
    restoreMocks: true,
    expect: { poll: { timeout: 30_000, interval: 25 }, requireAssertions: true },
  },
});
