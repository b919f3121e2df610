import { lstatSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { listInThread } from '../../src/vault/listing.js';
import { stampOf } from '../../src/vault/walk.js';
import { filesIn, scratch } from '../support/scratch.js';

it('lists in a thread the files that are read, with their stamps, and what is in the way', async () => {
  const root = scratch();
  expect([...(await listInThread(root))!]).toEqual([]);
  const read = ['scenes/2026/外婆 的菜园.md', 'Note.MARKDOWN'];
  for (const path of [...read, '.obsidian/a.md', 'templates/a.md', 'Keepsake Guide.md', 'cat.png'])
    filesIn(root).write(path, 'words');
  symlinkSync(join(root, 'scenes'), join(root, 'link'));
  const [obstacle, ...files] = (await listInThread(root))!;
  expect(obstacle).toMatchObject({ path: 'link', code: 'symlink' });
  expect(Object.fromEntries(files)).toEqual(
    Object.fromEntries(read.map((path) => [path, stampOf(lstatSync(join(root, path)))])),
  );
});
