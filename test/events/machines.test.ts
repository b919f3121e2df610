import { expect, it } from 'vitest';
import { CAT, CAT_NEXT_DAY, carry, type Events, scriptedModels, startEvents } from './support.js';

async function twoMachines() {
  const a = await startEvents();
  return { a, b: await startEvents({ clock: a.clock }) };
}

const states = (k: Events) =>
  k
    .all()
    .map(({ id, status }) => `${id} ${status}`)
    .sort();

/** Both machines settle the same talk before either has heard of the other's Event. */
async function settledTwice() {
  const { a, b } = await twoMachines();
  await a.talk(CAT);
  await carry(a, b);
  await b.set('worker', b.vault.device);
  await a.run();
  await b.run();
  await b.set('worker', undefined);
  return { a, b };
}

it('settles a conversation on the device that archived it, until another takes it over', async () => {
  const { a, b } = await twoMachines();
  await a.talk(CAT);
  await carry(a, b);
  expect(await b.run()).toMatchObject({ bound: 0 });
  expect(await b.status()).toMatchObject({
    reason: 'other_device',
    why: expect.stringContaining(a.vault.device),
  });
  expect(await b.call('events_retry', { take_over: true })).toMatchObject({ taken_over: 1 });
  await carry(b, a);
  expect([await a.run(), await b.run()]).toMatchObject([{ bound: 0 }, { bound: 4 }]);
  await carry(b, a);
  expect(await a.status()).toMatchObject({ state: 'done' });
});

it('offers the worker with the first chat model, and then only the worker settles and tags', async () => {
  const { a, b } = await twoMachines();
  const model = await scriptedModels();
  await b.set('upstreams', model.settings().upstreams);
  expect(await b.set('chat_models.tagging', 'mock/tagging')).toMatchObject({ offer_worker: b.vault.device });
  expect(await b.set('chat_models.writer', 'mock/writer')).not.toHaveProperty('offer_worker');
  for (const k of [a, b]) await k.set('worker', b.vault.device);
  await model.serve(a, ['writer', 'tagging']);
  await a.talk(CAT);
  await a.call('write_scene', { content: 'The code has a bug.' });
  await a.run();
  expect(model.asked).toEqual([]);
  await carry(a, b, ['transcripts', 'scenes']);
  await b.run();
  expect(model.jobs()).toEqual(['writer', 'tagging', 'tagging']);
  await carry(b, a);
  expect(a.vault.catalog.ofKind('scene')).toMatchObject([{ domain: 'life' }]);
});

it('supersedes the same one of two Events with the same messages on both machines', async () => {
  const { a, b } = await settledTwice();
  await carry(a, b);
  await carry(b, a);
  expect([await a.run(), await b.run()]).toMatchObject([{ superseded: 1 }, { superseded: 1 }]);
  expect(states(a)).toEqual(states(b));
  expect(a.all().map(({ rev }) => rev)).toEqual(b.all().map(({ rev }) => rev));
  expect(a.active().map(a.said)).toEqual([CAT]);
});

it('keeps the one that a person edited, and settles again what only the loser had', async () => {
  const { a, b } = await settledTwice();
  await a.talk(CAT_NEXT_DAY);
  await a.run();
  const { id, rev } = b.active()[0]!;
  await b.call('edit_memory', { identifier: id, rev, content: 'Mochi and the tooth.' });
  await carry(b, a);
  expect(await a.run()).toMatchObject({ superseded: 1, bound: 2 });
  expect(a.active().map(a.said).sort()).toEqual([CAT, CAT_NEXT_DAY]);
  expect(a.vault.catalog.get(id)).toMatchObject({ status: 'active', body: 'Mochi and the tooth.' });
});

it('restores one when each machine has superseded a different Event', async () => {
  const { a, b } = await settledTwice();
  await carry(a, b);
  await carry(b, a);
  await a.run();
  const loser = a.all().find(({ status }) => status === 'superseded')!;
  await b.call('edit_memory', {
    identifier: loser.id,
    rev: b.vault.catalog.get(loser.id)!.rev,
    favorite: true,
  });
  await b.run();
  // Git would merge the two changes of the one file.
  b.write(loser.path, b.read(loser.path).replace('status: active', 'status: superseded'));
  await carry(a, b);
  expect(b.active()).toEqual([]);
  await b.run();
  expect(b.active()).toMatchObject([{ id: loser.id }]);
});

it('settles again the very messages that a displaced Event began with', async () => {
  const { a, b } = await twoMachines();
  await a.talk(CAT);
  await a.run();
  const shared = await a.talk(CAT_NEXT_DAY);
  await a.run();
  await carry(a, b, ['transcripts']);
  b.write('events/theirs.md', `---\nid: theirs\nevidence: [${shared}]\n---\nEdited over there.\n`);
  const receipt = { did: 'write', event: 'theirs', text_hash: 'x', until: a.vault.now() } as const;
  await b.services.events.context.ledger.append([{ ...receipt, messages: shared }]);
  await carry(b, a);
  expect(await a.run()).toMatchObject({ superseded: 1, created: 1, bound: 4 });
  expect(a.active().map(a.said).sort()).toEqual([CAT, CAT_NEXT_DAY]);
});
