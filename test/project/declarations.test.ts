import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { encode } from 'gpt-tokenizer';
import { expect, it } from 'vitest';
import { listedTools, OPERATIONS } from '../../src/features/registry.js';
import { settingsSchema } from '../../src/vault/settings/schema.js';
import { filesIn, scratch } from '../support/scratch.js';

it('keeps the default tool list under 16 tools and 3,500 tokens', () => {
  const tools = listedTools(settingsSchema.parse({}));
  expect(tools.length).toBeLessThan(16);
  expect(encode(JSON.stringify(tools)).length).toBeLessThan(2200);
});

it('gives no two operations one name', () => {
  const names = OPERATIONS.flatMap(({ name, aliases = [] }) => [name, ...aliases]);
  expect(names).toEqual([...new Set(names)]);
});

it('has an operation reference that matches the declarations (npm run docs)', () => {
  expect(readFileSync('docs/operations.md', 'utf8')).toBe(
    String(execFileSync(process.execPath, ['scripts/operation-reference.js'])),
  );
});

it.each([
  ['vault/a.ts', "import { x } from '../search/b.js';", 1],
  ['vault/a.ts', "import type { X } from '../search/b.js';", 1],
  ['base/a.ts', "import { z } from 'zod';", 1],
  ['client/a.ts', "import { x } from '../vault/b.js';", 1],
  ['cli/a.ts', "import {\n  x,\n} from '../server/b.js';", 1],
  ['cli/a.ts', "await import('../server/b.js');", 0],
  ['search/a.ts', "import { x } from '../vault/b.js';", 0],
  ['features/a/b.ts', "import { x } from '../c/d.js';", 1],
  ['features/a/b.ts', "import { x } from '../c/index.js';", 0],
  ['features/a/kinds.ts', "import { x } from '../../vault/record.js';", 1],
  ['features/a/b.ts', 'view.vault.catalog.all();', 1],
  ['gateway/a.ts', 'const { archive, clock } = services.vault;', 1],
  ['recall/a.ts', "import type { Archive } from '../vault/transcript/archive.js';", 1],
  ['access/a.ts', 'vault.catalog.all();', 0],
])('holds the direction of imports: %s with %s', (file, source, status) => {
  const root = scratch();
  filesIn(root).write(file, source);
  expect(spawnSync(process.execPath, ['scripts/check-imports.js', root]).status).toBe(status);
});
