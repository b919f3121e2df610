import base from '../../vitest.config.js';

export default {
  test: { ...base.test, include: ['test/hosts/*.host.ts'], maxWorkers: 2 },
};
