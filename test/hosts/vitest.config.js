import base from '../../vitest.config.js';

export default {
  test: { ...base.test, include: ['test/hosts/*.host.ts'], testTimeout: 240_000, maxWorkers: 2 },
};
