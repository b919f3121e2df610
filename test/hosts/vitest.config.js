import base from '../../vitest.config.js';

export default {
  // With the base's projects, each of them would run every file.
  test: {
    ...base.test,
    projects: undefined,
    include: ['test/hosts/*.host.ts'],
    testTimeout: 240_000,
    maxWorkers: 2,
  },
};
