import { readFileSync } from 'node:fs';
import semver from 'semver';
import { expect, it } from 'vitest';

// light-my-request is pinned among our dependencies, since its later versions bring a `cookie` that asks for Node 22.
it('locks no package that would warn on the oldest Node that is supported', () => {
  const { packages } = JSON.parse(readFileSync(new URL('../../package-lock.json', import.meta.url), 'utf8'));
  const oldest = semver.minVersion(packages[''].engines.node);
  const warning = Object.keys(packages).filter(
    (path) => !semver.satisfies(oldest, packages[path].engines?.node ?? '*'),
  );
  expect(warning).toEqual([]);
});
