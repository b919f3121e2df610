import fc from 'fast-check';
import { expect, it } from 'vitest';
import { openLetter, sealLetter } from '../../src/vault/envelope.js';
import { createRedactor } from '../../src/vault/redaction/redactor.js';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { everyFile } from '../support/scratch.js';

const LETTER = {
  title: 'Marzipan',
  content: 'The ring is under the zinnias.\n\n等你。',
  unlock_at: '2026-06-01',
};

async function sealed() {
  const clock = testClock('2026-03-01T10:00:00+08:00');
  const keepsake = await startKeepsake({ clock, profile: { timeZone: 'Asia/Shanghai' } });
  const entry = await keepsake.call('write_diary', { ...LETTER, operation_id: 'letter' });
  return { ...keepsake, clock, entry };
}

it('lets nobody read, search, revise, comment on or delete an entry before its time', async () => {
  const { call, entry, clock, searchIds } = await sealed();
  clock.set('2026-05-31T23:59:59+08:00');
  const [diary_id, identifier, { rev }] = [entry.id, entry.path, entry];
  const attempts = await Promise.allSettled([
    call('read_diary', { diary_id }),
    call('read_memory', { identifier }),
    call('memory_search', { id: diary_id }),
    call('revise_diary', { diary_id, content: 'x' }),
    call('edit_memory', { identifier, rev, status: 'deleted' }),
    call('comment_diary', { diary_id, content: 'x' }),
    call('delete_diary', { diary_id }),
    call('arc_create', { title: 'Us', materials: [diary_id] }),
  ]);
  for (const attempt of attempts) expect(attempt).toMatchObject({ reason: { code: 'locked' } });
  expect(await searchIds('zinnias')).toEqual([]);
  expect((await call('read_diary', {})).entries).toEqual([]);
  expect((await call('darkroom_list', {})).entries).toEqual([
    {
      id: diary_id,
      date: '2026-03-01',
      author: 'user',
      unlock_at: '2026-06-01T00:00:00+08:00',
      sealed: true,
    },
  ]);
});

it('leaves no plain text in the vault, the home or the index', async () => {
  const { root, settle, services, stop } = await sealed();
  expect((await settle()).problems).toEqual([]);
  expect(services.index.records.size).toBe(0);
  await stop();
  expect(JSON.stringify(everyFile(root))).not.toMatch(/marzipan|zinnia/i);
});

it('opens at its time into the same ordinary file on every machine, however late one is', async () => {
  const { call, entry, clock, read, searchIds } = await sealed();
  const closed = read(entry.path);
  clock.set('2026-06-01T00:00:00+08:00');
  expect(await call('read_memory', { identifier: entry.id })).toMatchObject({
    title: 'Marzipan',
    body: LETTER.content,
  });
  expect(await searchIds('zinnias')).toEqual([entry.id]);
  expect(read(entry.path)).not.toContain('sealed');

  const late = await startKeepsake({
    clock: testClock('2027-01-01T00:00:00Z'),
    files: { [entry.path]: closed },
  });
  await late.settle();
  expect(late.read(entry.path)).toBe(read(entry.path));
  await call('comment_diary', { diary_id: entry.id, content: 'Found it.' });
  expect((await call('arc_create', { title: 'Us', materials: [entry.id] })).material_count).toBe(1);
});

it.each([
  ['moved into the past', (text: string) => text.replaceAll('2026-06-01', '2020-01-01')],
  ['removed', (text: string) => text.replace(/^unlock_at.*\n/m, '')],
])('stays shut when its date is %s by hand, and keeps what was added', async (_how, edit) => {
  const { call, entry, clock, read, write, settle } = await sealed();
  write(entry.path, `${edit(read(entry.path))}Impatient.\n`);
  await settle();
  await expect(call('read_diary', { diary_id: entry.id })).rejects.toMatchObject({ code: 'locked' });
  clock.set('2026-06-02T00:00:00Z');
  expect((await call('read_diary', { diary_id: entry.id })).body).toBe(`${LETTER.content}\n\nImpatient.`);
});

it('reports an altered or newer envelope, and leaves the file alone', async () => {
  const { entry, clock, read, write, settle } = await sealed();
  const closed = read(entry.path);
  const altered = closed.replace(/(?<=v1\.[a-p]{130})./, (letter) => (letter === 'a' ? 'b' : 'a'));
  write(entry.path, altered);
  write('diary/newer.md', closed.replace('v1.', 'v2.'));
  await settle();
  clock.set('2027-01-01T00:00:00Z');
  expect((await settle()).problems).toMatchObject([
    { path: entry.path, code: 'damaged_seal' },
    { path: 'diary/newer.md', message: expect.stringContaining('Upgrade') },
  ]);
  expect(read(entry.path)).toBe(altered);
});

it('hides a hand-written entry, reports it as unsealed, and never edits it', async () => {
  const clock = testClock('2026-03-01T10:00:00Z');
  const text = '---\r\nUnlock at: 2026年6月1日\r\n---\r\nThe ring is under the zinnias.\r\n';
  const { settle, searchIds, services, read } = await startKeepsake({
    clock,
    files: { 'diary/later.md': text },
  });
  expect((await settle()).problems).toMatchObject([{ path: 'diary/later.md', code: 'unsealed' }]);
  expect(services.index.records.size).toBe(0);
  clock.set('2026-06-01T00:00:00Z');
  expect(await searchIds('zinnias')).toHaveLength(1);
  expect((await settle()).problems).toEqual([]);
  expect(read('diary/later.md')).toBe(text);
});

it('redacts before sealing, and says when a date in the past sealed nothing', async () => {
  const { call, clock, read } = await sealed();
  const key = `sk-${'a1B2c3D4'.repeat(5)}`;
  const { path } = await call('write_diary', { ...LETTER, title: key, content: `Keep ${key} safe for me.` });
  expect(await call('write_diary', { ...LETTER, unlock_at: '2025-06-01' })).toMatchObject({ sealed: false });
  await expect(call('write_diary', { ...LETTER, unlock_at: 'one day' })).rejects.toThrow(/^unlock_at:/);
  clock.set('2027-01-01T00:00:00Z');
  await call('darkroom_list', {});
  expect(read(path)).toContain('safe for me');
  expect(read(path)).not.toContain(key);
});

it('gives back any text from an envelope in which no secret is seen', () => {
  const redactor = createRedactor({ phone_numbers: true, patterns: [], exceptions: [] });
  const text = fc.string({ unit: 'binary' });
  fc.assert(
    fc.property(fc.record({ unlock_at: text, title: text, body: text }), (letter) => {
      const envelope = sealLetter(letter);
      expect(openLetter(envelope)).toEqual({ ...letter });
      expect(redactor.find(`sealed: ${envelope}`)).toEqual([]);
    }),
  );
});
