import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DAY_MS } from '../../src/base/clock.js';
import { everyFile } from '../support/scratch.js';
import { CAT, CAT_NEXT_DAY, type Events, SENSIBLE, startEvents, startWithModels } from './support.js';

type Event = ReturnType<Events['all']>[number];

async function withEvent() {
  const k = await startEvents();
  await k.talk(CAT);
  await k.run();
  return { k, event: k.active()[0]! };
}

const PROTECT: [string, string, (k: Events, event: Event) => unknown][] = [
  ['edited', 'its body in an editor', (k, { path }) => k.write(path, `${k.read(path)}\nShe was so brave.\n`)],
  [
    'edited',
    'its title',
    (k, { id, rev }) => k.call('edit_memory', { identifier: id, rev, title: 'The tooth' }),
  ],
  [
    'favorite',
    'a favourite',
    (k, { id, rev }) => k.call('edit_memory', { identifier: id, rev, favorite: true }),
  ],
  ['promoted', 'a Scene', (k, { id }) => k.call('promote_event_to_scene', { candidate_id: id })],
  [
    'volume',
    'a volume',
    (k, { id }) => k.write('arcs/mochi.md', `---\nmaterials: [${id}]\n---\nThe year of the tooth.\n`),
  ],
];

it.each(PROTECT)(
  'never rewrites an Event that is %s (%s), and gives it a successor',
  async (reason, _how, protect) => {
    const { k, event } = await withEvent();
    await protect(k, event);
    await k.settle();
    expect(await k.status()).toMatchObject({ state: 'protected', reason });
    const bytes = k.read(event.path);
    await k.talk(CAT_NEXT_DAY);
    expect(await k.run()).toMatchObject({ created: 1, extended: 0 });
    await k.talk([
      'The vet says the gap where the tooth was has healed, and Mochi is eating.',
      'Good for Mochi.',
    ]);
    expect(await k.run()).toMatchObject({ created: 0, extended: 1 });
    expect(k.read(event.path)).toBe(bytes);
    expect(k.active().find(({ id }) => id !== event.id)).toMatchObject({
      evidence: { length: 4 },
      fields: { continues: { id: event.id }, track: event.fields.track },
    });
  },
);

it('does not take a file that was only saved differently for an edited one', async () => {
  const { k, event } = await withEvent();
  k.write(
    event.path,
    `\ufeff${k.read(event.path).replace('status:', '# mine\nmood: calm\nstatus:').replaceAll('\n', '\r\n')}\r\n`,
  );
  await k.talk(CAT_NEXT_DAY);
  expect(await k.run()).toMatchObject({ extended: 1 });
  expect(k.read(event.path)).toContain('# mine\r\nmood: calm\r\n');
});

it('respects an edit made while the Writer is at work', async () => {
  const k = await startWithModels();
  await k.talk(CAT);
  await k.run();
  const { path } = k.active()[0]!;
  const mine = `${k.read(path)}\nShe was so brave.\n`;
  k.model.script.writer = (input) => k.write(path, mine) && SENSIBLE.writer(input);
  await k.talk(CAT_NEXT_DAY);
  expect(await k.run()).toMatchObject({ created: 1, extended: 0 });
  expect(k.read(path)).toBe(mine);
  expect(k.active().map(({ body }) => body)).toContain(CAT_NEXT_DAY.join(' '));
});

it.each<[string, (k: Events, event: Event) => unknown]>([
  ['its file is removed', (k, { path }) => rmSync(join(k.vault.root, path))],
  [
    'it is marked deleted',
    (k, { id, rev }) => k.call('edit_memory', { identifier: id, rev, status: 'deleted' }),
  ],
])('does not bring an Event back when %s, even with the home gone', async (_how, remove) => {
  const { k, event } = await withEvent();
  await remove(k, event);
  await k.stop();
  rmSync(k.places.state, { recursive: true });
  k.clock.advance(DAY_MS);
  const again = await startEvents({ root: k.root, clock: k.clock });
  await again.talk(CAT_NEXT_DAY);
  await again.run();
  expect(again.active().map(again.said)).toEqual([CAT_NEXT_DAY]);
});

it("leaves no word of a forgotten Event in its Track, the ledger or the pipeline's state", async () => {
  const { k, event } = await withEvent();
  await k.call('forget', { identifiers: [event.id], write: true });
  await k.run();
  const kept = [
    // Its messages stay, and so do the facts that were learnt from them, hidden and listed for restoring.
    ...k.files().filter(([path]) => !/^(transcripts|facts|people)/.test(path)),
    everyFile(join(k.places.state, 'events')),
  ];
  expect(JSON.stringify(kept)).not.toMatch(/mochi/i);
  expect(await k.call('about_read', {})).toMatchObject({ profile: '', facts: [], people: [] });
  expect(await k.status()).toMatchObject({ state: 'done', events: [] });
});

it('reads a ledger that an editor has saved, with lines that it does not know', async () => {
  const { k, event } = await withEvent();
  const { path } = k.vault.catalog.ofKind('settlement')[0]!;
  k.write(path, `\ufeff${k.read(path).replaceAll('\n', '\r\n')}A remark.\r\n- {"did":"dance"}`);
  rmSync(join(k.vault.root, event.path));
  await k.settle();
  await k.talk(CAT_NEXT_DAY);
  expect(await k.run()).toMatchObject({ bound: 2 });
  expect(await k.status()).toMatchObject({ state: 'done', bound: 6 });
});

it('settles nothing while a ledger cannot be read, so that a deleted Event stays deleted', async () => {
  const { k, event } = await withEvent();
  const { path } = k.vault.catalog.ofKind('settlement')[0]!;
  const sound = k.read(path);
  rmSync(join(k.vault.root, event.path));
  k.write(path, sound.replace('device:', 'device: ['));
  await k.settle();
  await k.talk(CAT_NEXT_DAY);
  expect(await k.run()).toMatchObject({ bound: 0 });
  expect(await k.status()).toMatchObject({ reason: 'ledger', why: expect.stringContaining(path) });
  k.write(path, sound);
  await k.settle();
  expect(await k.run()).toMatchObject({ bound: 2 });
});

it('leaves the messages of an imported Event to it, even after it is deleted', async () => {
  const k = await startEvents();
  const ids = (await k.importChat('old', [...CAT, ...CAT_NEXT_DAY])).map(({ id }) => id);
  const file = k.write('events/old.md', `---\nevidence: [${ids.slice(0, 4)}]\n---\nThe tooth.\n`);
  await k.settle();
  expect(await k.call('events_release', { confirm: true })).toMatchObject({ messages: 2 });
  rmSync(file);
  await k.settle();
  await k.run();
  expect(k.active().map(k.said)).toEqual([CAT_NEXT_DAY]);
});
