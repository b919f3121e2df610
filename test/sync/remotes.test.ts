import { join } from 'node:path';
import { expect, it } from 'vitest';
import { bareRemote, note, plainClone, syncing, twoMachines } from '../support/git.js';
import { scratch } from '../support/scratch.js';

async function remoteWith(files: Record<string, string>) {
  const remote = await bareRemote();
  const peer = await plainClone(remote.url);
  for (const [path, text] of Object.entries(files)) peer.write(path, text);
  await peer.git('add', '-A');
  await peer.git('commit', '-m', 'Start');
  await peer.git('push', 'origin', 'HEAD');
  return remote;
}

it('refuses a code project unless told otherwise, however it became the remote', async () => {
  const code = await remoteWith({ 'README.md': '# App', 'src/main.c': 'int main;' });
  const a = await syncing({ files: { 'scenes/a.md': 'A zircon.' } });
  await expect(a.join(code.url)).rejects.toThrow('is no Keepsake vault');
  expect((await a.sync()).remote).toBe(null);
  await a.git('remote', 'add', 'origin', code.url);
  await expect(a.sync()).rejects.toThrow('is no Keepsake vault');
  expect([await code.everything(), a.tree()['src/main.c']]).toEqual([
    expect.not.stringContaining('zircon'),
    undefined,
  ]);
  await a.call('sync_remote', { url: code.url, force: true });
  await a.sync();
  expect(await code.everything()).toContain('zircon');
});

it("takes a host's fresh repository, keeps it when another fails its trial, and lets it go", async () => {
  const fresh = await remoteWith({ 'README.md': '# vault', LICENSE: 'MIT' });
  const a = await syncing();
  expect(await a.join(fresh.url)).toMatchObject({ state: 'synced', pushed: true });
  await expect(a.join(join(scratch(), 'typo.git'))).rejects.toThrow('no repository');
  const readOnly = await bareRemote();
  await a.git('config', `url.${join(scratch(), 'denied')}.pushInsteadOf`, readOnly.url);
  await expect(a.join(readOnly.url)).rejects.toMatchObject({ code: 'unavailable' });
  expect(await a.sync()).toMatchObject({ state: 'synced', remote: fresh.url });

  const other = await bareRemote();
  await a.git('remote', 'add', 'backup', other.url);
  await a.call('sync_remote_remove', {});
  a.write('scenes/a.md', 'A zircon.');
  expect(await a.sync()).toMatchObject({ state: 'local', remote: null });
  expect((await fresh.everything()) + (await other.everything())).not.toContain('zircon');
  expect(await a.join(other.url)).toMatchObject({ state: 'synced', remote: other.url });
});

it('filters a word as a word, keeps it out of the vault, and has other machines say that they lack it', async () => {
  const { a, b, remote, exchange } = await twoMachines();
  await a.set('redaction.patterns', ['EMP-\\d{3}']);
  const words = ['pa$$word99', '+351912345678', 'Ann', '林小满'];
  for (const word of words) await a.call('filter_add', { word });
  const stored = async (one, content) =>
    (await one.call('read_memory', { identifier: (await one.call('write_scene', { content })).id })).body;
  expect(
    await stored(a, 'The Annual plan: ask ANN, 问Ann和林小满, type pa$$word99, ring +351912345678, EMP-123.'),
  ).toBe('The Annual plan: ask #, 问#和#, type #, ring #, #.'.replaceAll('#', '[Filtered:custom]'));
  await a.call('filter_add', { word: "O'Brien" });
  expect(await stored(a, 'O’Brien is on +351 912-345 678, not +351 912 345 6789.')).toBe(
    '[Filtered:custom] is on [Filtered:custom], not +351 912 345 6789.',
  );
  await a.call('filter_remove', { word: "O'Brien" });
  a.write('scenes/typed.md', note('typed', 'Met Ann.'));
  expect((await a.sync()).held_back).toMatchObject([{ path: 'scenes/typed.md' }]);
  await exchange();
  expect(await remote.everything()).not.toMatch(/word99|912345678|\bAnn\b|林小满/);
  expect((await b.settle()).missing.join()).toContain('cannot filter 4 of your own words');
  for (const word of words) await b.call('filter_add', { word: word.toUpperCase() });
  expect((await b.settle()).missing.join()).not.toContain('cannot filter');
  expect([await stored(b, 'Tea with Ann.'), b.read('keepsake.yaml')]).toEqual([
    'Tea with [Filtered:custom].',
    a.read('keepsake.yaml'),
  ]);
  await b.call('filter_remove', { word: 'ann' });
  await exchange();
  expect(await stored(a, 'Cake with Ann.')).toBe('Cake with Ann.');
});
