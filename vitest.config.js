import { defineConfig } from 'vitest/config';

/** Everything else is `core`: it runs in this process, and is quick enough to run after every change. */
const SLOW = {
  commands: [
    'test/e2e/{daemon,long-memory,sync,upkeep}.test.ts',
    'test/**/{command,commands,setup,hooks,dsh-plugin,ways-in}.test.ts',
  ],
  sync: ['test/sync/!(merge).test.ts', 'test/**/{machines,two-machines}.test.ts'],
  browser: ['test/web/**/*.test.ts'],
  models: [
    'test/e2e/main-job.test.ts',
    'test/**/{quality,extractive,download,resting,themes}.test.ts',
    'test/**/*.models.test.ts',
  ],
  faults: ['test/faults/**/*.test.ts', 'test/events/kill.test.ts'],
};

const project = (name, include, exclude = []) => ({ extends: true, test: { name, include, exclude } });

export default defineConfig({
  test: {
    projects: [
      project('core', ['test/**/*.test.ts'], Object.values(SLOW).flat()),
      ...Object.entries(SLOW).map(([name, include]) => project(name, include)),
    ],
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
