import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { KIND_NAMES } from '../../src/vault/kinds.js';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { everyFile, scratch } from '../support/scratch.js';

// Every later version must open this vault whole. Never change the vault, and only add to what is expected of it.
const FIXTURE = fileURLToPath(new URL('fixtures/format-1', import.meta.url));
const LATER_KINDS = ['fact', 'person', 'forget_request', 'handoff'];

async function open(time: string) {
  const root = scratch();
  cpSync(FIXTURE, join(root, 'vault'), { recursive: true });
  return startKeepsake({ root, clock: testClock(time) });
}

it('opens a format-1 vault with every kind of record, and changes none of its files', async () => {
  const keepsake = await open('2026-12-21T03:00:00Z');
  const { catalog, archive } = keepsake.services.vault;
  expect((await keepsake.settle()).problems).toEqual([]);
  // Facts are learnt from its messages, as new files.
  const records = [...catalog.all()]
    .filter(({ kind }) => kind !== 'fact' && kind !== 'person')
    .sort((a, b) => (a.path < b.path ? -1 : 1));
  expect(new Set(records.map(({ kind }) => kind))).toEqual(
    new Set(KIND_NAMES.filter((kind) => !LATER_KINDS.includes(kind))),
  );
  const read = {
    records: records.map(
      ({ id, kind, path, title, date, space, project, status, cues, body, fields, evidence }) => ({
        ...{ id, kind, path, title, date, space, project, status, cues, body, fields },
        evidence: evidence.map((link) => archive.get(link.id!)!.text),
      }),
    ),
    messages: [...archive.conversations()]
      .map(({ messages }) => messages.map(({ id, speaker, time, text }) => ({ id, speaker, time, text })))
      .sort((a, b) => a.length - b.length),
  };
  await expect(`${JSON.stringify(read, null, 2)}\n`).toMatchFileSnapshot('fixtures/format-1.json');
  const derived = [
    await keepsake.call('relation_list', { states: ['accepted'] }),
    await keepsake.call('volume_revisions', {}),
  ];
  expect(derived.map((answer) => Object.values(answer).find(Array.isArray)!.length)).toEqual([1, 0]);
  await keepsake.call('events_run', { include_recent: true });
  expect(catalog.ofKind('event')).toHaveLength(1);
  expect(everyFile(keepsake.places.vault)).toMatchObject(everyFile(FIXTURE));
});

it('unseals its darkroom entry when the time comes', async () => {
  const keepsake = await open('2027-08-02T00:00:00Z');
  expect(JSON.stringify(await keepsake.call('read_diary', { query: 'ripe' }))).toContain(
    'Open this when the tomatoes are ripe.',
  );
});
