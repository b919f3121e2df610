import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { hashOf } from '../../src/base/hash-slots.js';
import { FrameWriter, frameReader } from '../../src/search/frame-file.js';
import { HeldFile } from '../../src/search/held-file.js';
import { Postings } from '../../src/search/postings.js';
import { appendMessages } from '../../src/vault/transcript/append.js';
import { startKeepsake } from '../support/keepsake.js';
import { scratch } from '../support/scratch.js';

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

const CHAT = { source: 'test', conversation: 'c', space: 'main' };
const said = (text: string, more = {}) => ({
  role: 'user' as const,
  speaker: 'Mei',
  time: '2026-01-01T09:00:00+08:00',
  text,
  ...more,
});
const messagesIn = ({ services }) =>
  [...services.vault.archive.messages()].map((message) => message.toJSON());

it('gives back every value of a message, after a save, a second save and a restart', async () => {
  const keepsake = await startKeepsake({ files: FILES });
  const texts = [
    '',
    'café ÿ',
    '外婆的菜园 🌱',
    'half a pair \ud83c',
    'long '.repeat(5000),
    '长'.repeat(400_000),
  ];
  await appendMessages(keepsake.services.vault, CHAT, [
    ...texts.map((text) => said(text)),
    said('with an id', { sourceId: '甲:1', time: '2026-01-01T09:00:00.250-03:30' }),
    said('long ago', {
      time: '1969-07-20T20:17:40Z',
      timeUnknown: true,
      attachments: [{ name: 'moon.png' }],
    }),
  ]);
  const before = messagesIn(keepsake);
  expect(before.map(({ text }) => text)).toEqual([...texts, 'with an id', 'long ago']);
  expect(before[6]).toMatchObject({ sourceId: '甲:1', time: '2026-01-01T09:00:00.250-03:30' });
  for (let round = 0; round < 2; round++) {
    await keepsake.services.indexSnapshot.save();
    expect(messagesIn(keepsake)).toEqual(before);
  }
  await keepsake.stop();
  expect(messagesIn(await startKeepsake({ root: keepsake.root }))).toEqual(before);
});

it.each([
  ['deleted', (file: string) => rmSync(file)],
  ['emptied', (file: string) => writeFileSync(file, '')],
  ['overwritten', (file: string) => writeFileSync(file, Buffer.alloc(statSync(file).size + 1, 'x'))],
])('still finds records and messages when it is %s under the running daemon', async (_how, spoil) => {
  const { keepsake, file } = await saved();
  await appendMessages(keepsake.services.vault, CHAT, [said('The quince is ripe.')]);
  await keepsake.services.indexSnapshot.save();
  spoil(file);
  await expect.poll(() => keepsake.searchIds('plum')).toHaveLength(1);
  await expect
    .poll(async () => (await keepsake.call('source_message_search', { query: 'quince' })).hits)
    .toMatchObject([{ text: 'The quince is ripe.' }]);
});

/** Two terms with one hash, which a saved segment must tell apart. */
function twins(): string[] {
  const seen = new Map<number, string>();
  for (let n = 0; ; n++) {
    const term = `t${Math.imul(n, 0x9e3779b1) >>> 0}`;
    const twin = seen.get(hashOf(term));
    if (twin) return [twin, term];
    seen.set(hashOf(term), term);
  }
}

it('gives the same scores from postings that were saved, loaded and grown, whatever their lists’ lengths', async () => {
  const [random, pair] = [fc.sample(fc.noBias(fc.nat(999)), 60_000), twins()];
  const tokens = (text: number) => [
    ...random.slice(5 * text, 5 * text + 5).map((n) => `t${Math.floor(3000 ** (n / 1000))}`),
    ...pair.slice(text % 7, (text % 7) + 1),
  ];
  const [original, fresh] = [new Postings(), new Postings()];
  const add = (postings: Postings, from: number, to: number) => {
    for (let text = from; text < to; text++) postings.add(text, tokens(text), 1);
  };
  async function save(postings: Postings, meanwhile: () => void) {
    const path = join(scratch(), 'postings');
    const file = await open(path, 'w');
    const saving = postings.saver()(new FrameWriter(file, 'key'));
    meanwhile();
    const readFrom = await saving;
    await file.close();
    const held = new HeldFile(path, () => undefined);
    readFrom(held);
    return held;
  }
  add(original, 1, 6000);
  await save(original, () => add(original, 6000, 9000));
  for (let text = 2; text < 9000; text += 2) original.remove(text);
  const held = await save(original, () => original.remove(1));
  const loaded = await Postings.load(frameReader(held, 'key'), held);
  loaded.remove(1);
  const kept = Array.from({ length: 12_000 }, (_, text) => text).filter(
    (text) => text >= 9000 || (text > 1 && text % 2),
  );
  for (const text of kept) fresh.add(text, tokens(text), 1);
  for (const postings of [original, loaded]) {
    add(postings, 9000, 12_000);
    for (const term of ['t1', 't2', 't3', 't9', 't50', 't700', 'absent', ...pair]) {
      const [found, expected] = [postings, fresh].map((one) =>
        one.search(new Map([[term, 1]]), 9000, () => true),
      );
      expect(found).toEqual(expected);
      expect(found).toHaveLength(kept.filter((text) => tokens(text).includes(term)).length);
    }
    expect(postings.termsLike('t', () => true)).toEqual(fresh.termsLike('t', () => true));
  }
});
