import { mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { DEBOUNCE_MS } from '../../src/vault/watcher.js';
import { startKeepsake } from '../support/keepsake.js';

it('follows a file that is created, edited, moved with its folder and deleted', async () => {
  const keepsake = await startKeepsake();
  const at = (path: string) => join(keepsake.places.vault, path);
  const paths = async (query: string) =>
    (await keepsake.call('memory_search', { query })).hits.map(({ path }) => path);
  keepsake.write('scenes/new/a.md', 'plum');
  await expect.poll(() => paths('plum')).toEqual(['scenes/new/a.md']);
  keepsake.write('scenes/new/a.md', 'pear');
  await expect.poll(() => paths('pear')).toEqual(['scenes/new/a.md']);
  expect(await paths('plum')).toEqual([]);
  mkdirSync(at('diary/x'), { recursive: true });
  renameSync(at('scenes/new'), at('diary/x/moved'));
  await expect.poll(() => paths('pear')).toEqual(['diary/x/moved/a.md']);
  rmSync(at('diary/x'), { recursive: true });
  await expect.poll(() => paths('pear')).toEqual([]);
});

it("keeps the id through an editor's replace-on-save", async () => {
  const keepsake = await startKeepsake({ files: { 'scenes/a.md': 'plum' } });
  const [ids, file] = [await keepsake.searchIds('plum'), join(keepsake.places.vault, 'scenes/a.md')];
  renameSync(file, `${file}~`);
  keepsake.write('scenes/a.md', 'pear');
  rmSync(`${file}~`);
  await expect.poll(() => keepsake.searchIds('pear')).toEqual(ids);
  expect((await keepsake.settle()).records).toBe(1);
});

it('does not take its own write for a new edit', async () => {
  const keepsake = await startKeepsake();
  let changes = 0;
  keepsake.services.vault.catalog.changed.on(() => changes++);
  const { path } = await keepsake.call('write_scene', { content: 'plum' });
  const written = statSync(join(keepsake.places.vault, path)).mtimeMs;
  // Nothing is to happen, so there is no condition to wait for.
  await delay(10 * DEBOUNCE_MS);
  await keepsake.settle();
  expect([changes, statSync(join(keepsake.places.vault, path)).mtimeMs]).toEqual([1, written]);
});

it('refuses an edit over a save that the watcher has not seen yet', async () => {
  const keepsake = await startKeepsake();
  const { id, rev, path } = await keepsake.call('write_scene', { content: 'plum', title: 'T' });
  const saved = keepsake.read(path).replace('plum', 'pear');
  keepsake.write(path, saved);
  await expect(keepsake.call('edit_memory', { identifier: id, rev, content: 'fig' })).rejects.toMatchObject({
    code: 'conflict',
  });
  expect(keepsake.read(path)).toBe(saved);
});

it('applies hand-edited settings, and reports a bad value without losing the others', async () => {
  const keepsake = await startKeepsake();
  keepsake.write(
    'keepsake.yaml',
    '\ufeffFormat: 1\r\nTime Zone: Mars/Base\r\nnames: {User: 小满}\r\nrecall:\r\n  max_cards: "1"\r\n',
  );
  await expect
    .poll(async () => (await keepsake.call('config_get', {})).shared)
    .toMatchObject({ names: { user: '小满' }, recall: { max_cards: 1 } });
  expect((await keepsake.settle()).problems).toMatchObject([
    { path: 'keepsake.yaml', message: expect.stringContaining('time_zone') },
  ]);
  await expect(keepsake.set('recall.max_cards', 9)).rejects.toThrow('recall.max_cards');
  await expect(keepsake.set('recall.max_crads', 1)).rejects.toThrow('no setting');
});
