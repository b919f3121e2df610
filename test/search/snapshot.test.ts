import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Postings } from '../../src/search/postings.js';
import { startKeepsake } from '../support/keepsake.js';

const FILES = {
  'scenes/plum.md': 'plum jam, call 13812345678',
  'scenes/pear.md': 'zanzibar pear',
  'scenes/c.md': 'fig',
};

async function saved(files: Record<string, string> = FILES) {
  const keepsake = await startKeepsake({ files });
  await keepsake.services.indexSnapshot.save();
  return { keepsake, file: join(keepsake.places.state, 'index.snapshot') };
}

it('saves a large vault by itself, privately, and then reads only what changed while it was stopped', async () => {
  const long = Array.from({ length: 20 }, (_, i) => [`long/${i}.md`, `t${i} ${'word '.repeat(40_000)}`]);
  const first = await startKeepsake({ files: { ...FILES, ...Object.fromEntries(long) } });
  await first.stop();
  if (process.platform !== 'win32')
    expect(statSync(join(first.places.state, 'index.snapshot')).mode & 0o777).toBe(0o600);
  first.write('scenes/c.md', 'yam');
  first.write('scenes/new.md', 'quince');
  rmSync(join(first.places.vault, 'scenes/pear.md'));
  const second = await startKeepsake({ root: first.root });
  const counts = ['t7', 'plum', 'yam', 'quince', 'fig', 'pear'].map(async (word) => {
    const { hits } = await second.call('memory_search', { query: word });
    return hits.length;
  });
  expect(await Promise.all(counts)).toEqual([1, 1, 1, 1, 0, 0]);
  expect(second.services.vault.reader.effort).toBeLessThan(first.services.vault.reader.effort / 100);
});

it('gives back every value of a record, and whether its file states its id', async () => {
  const full = `---
id: plum
title: Plum jam
created: 2024-03-05T09:30:00Z
space: kitchen
project: pantry
branches: [autumn]
status: archived
surface: false
favorite: true
domain: life
cues: [purple day]
tags: [fruit]
aliases: [damson]
entities: [Kent]
evidence: [msg_1]
annotations: [too sweet]
unlock_at: 2024-04-01T00:00:00Z
conflict_of: '[[scenes/c]]'
---
Nine jars.`;
  const { keepsake } = await saved({ ...FILES, 'scenes/plum.md': full });
  const held = ({ services: { vault } }) =>
    Object.keys(FILES).map((path) => [
      vault.catalog.at(path),
      vault.catalog.declaresId(vault.catalog.at(path)),
    ]);
  const before = held(keepsake);
  expect(keepsake.services.vault.reader.problems()).toEqual([]);
  await keepsake.stop();
  const again = await startKeepsake({ root: keepsake.root });
  expect(held(again)).toEqual(before);
  expect(before.map(([, declared]) => declared)).toEqual([true, false, false]);
  expect(again.services.vault.reader.effort).toBeLessThan(keepsake.services.vault.reader.effort / 2);
});

it('keeps none for a small vault', async () => {
  const keepsake = await startKeepsake({ files: FILES });
  await keepsake.stop();
  expect(existsSync(join(keepsake.places.state, 'index.snapshot'))).toBe(false);
});

it('is not used once the redaction settings have changed', async () => {
  const { keepsake } = await saved();
  await keepsake.stop();
  keepsake.write('keepsake.yaml', 'format: 1\ntime_zone: UTC\nredaction:\n  phone_numbers: true\n');
  const again = await startKeepsake({ root: keepsake.root });
  expect((await again.call('read_memory', { identifier: 'scenes/plum.md' })).body).toContain('[Filtered:');
  expect(await again.searchIds('13812345678')).toEqual([]);
});

it('keeps no word of what was forgotten, even if it was being written meanwhile', async () => {
  const { keepsake, file } = await saved();
  const holds = () =>
    existsSync(file) &&
    (['latin1', 'utf16le'] as const).some((coding) => readFileSync(file).includes('zanzibar', 0, coding));
  expect(holds()).toBe(true);
  const saving = keepsake.services.indexSnapshot.save();
  await keepsake.call('forget', { identifiers: ['scenes/pear.md'], write: true });
  await saving;
  expect(holds()).toBe(false);
  await keepsake.services.indexSnapshot.save();
  expect([existsSync(file), holds()]).toEqual([true, false]);
});

it('is discarded by reindex', async () => {
  const { keepsake, file } = await saved();
  await keepsake.call('reindex', {});
  expect(existsSync(file)).toBe(false);
  expect(await keepsake.searchIds('plum')).toHaveLength(1);
});

it('gives the same scores from postings that were saved, loaded and grown, whatever their lists’ lengths', async () => {
  const random = fc.sample(fc.noBias(fc.nat(999)), 60_000);
  const tokens = (text: number) =>
    random.slice(5 * text, 5 * text + 5).map((n) => `t${Math.floor(3000 ** (n / 1000))}`);
  const [original, fresh, kept] = [new Postings(), new Postings(), [] as number[]];
  for (let text = 0; text < 9000; text++) original.add(text + 1, tokens(text), 1);
  for (let text = 0; text < 9000; text++) text % 2 ? kept.push(text) : original.remove(text + 1);
  const parts = [];
  await original.save(async (part) => void parts.push(part));
  const loaded = await Postings.load(async () => {
    const { buffer, byteOffset, byteLength } = parts.shift()!;
    return buffer.slice(byteOffset, byteOffset + byteLength);
  });
  for (let text = 9000; text < 12_000; text++) loaded.add(kept.push(text), tokens(text), 1);
  for (const [place, text] of kept.entries()) fresh.add(place + 1, tokens(text), 1);
  for (const term of ['t1', 't2', 't3', 't9', 't50', 't700']) {
    const [found, expected] = [loaded, fresh].map((postings) =>
      postings.search(new Map([[term, 1]]), 9000, () => true),
    );
    expect(found).toEqual(expected);
    expect(found).toHaveLength(kept.filter((text) => tokens(text).includes(term)).length);
  }
});
