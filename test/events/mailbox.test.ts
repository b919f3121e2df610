import { expect, it } from 'vitest';
import { CAT, DEPLOY, startEvents } from './support.js';

it('lets an agent promote only an approved Event, once, with its evidence, and the Event stops surfacing', async () => {
  const k = await startEvents();
  await k.talk([...CAT, ...DEPLOY]);
  await k.run();
  const [cat, deploy] = ['Mochi', 'Postgres'].map(
    (word) => k.active().find(({ body }) => body.includes(word))!.id,
  );
  const agent = await k.agent();
  const promote = () =>
    agent.call('promote_event_to_scene', { candidate_id: cat!, cues: 'the tooth|the vet' });
  await expect(promote()).rejects.toThrow(/switched off/);
  await k.set('features.event_to_scene', true);
  await expect(promote()).rejects.toThrow(/not approved/);
  await expect(
    agent.call('review_event_mailbox', { event_id: cat!, status: 'approved' }),
  ).rejects.toMatchObject({ code: 'forbidden' });

  expect(await k.call('list_event_mailbox', { limit: 1 })).toMatchObject({
    total: 2,
    next_cursor: expect.any(String),
  });
  await k.call('review_event_mailbox', { event_id: cat!, status: 'approved' });
  await k.call('review_event_mailbox', { event_id: deploy!, status: 'removed' });
  expect((await agent.call('list_event_mailbox', {})).items).toMatchObject([{ id: cat, protected: null }]);
  const stranger = await k.agent('work');
  expect(await stranger.call('list_event_mailbox', {})).toMatchObject({ total: 0 });
  await expect(stranger.call('read_event_mailbox', { event_id: cat! })).rejects.toMatchObject({
    code: 'not_found',
  });

  const body = "I remember how worried Mei was when the vet found Mochi's cracked tooth.";
  await agent.call('save_event_mailbox_draft', { event_id: cat!, title: 'The tooth', body });
  expect(await agent.call('read_event_mailbox', { event_id: cat! })).toMatchObject({
    draft: { body },
    evidence: { length: 4 },
  });
  const scene = await promote();
  expect(await promote()).toEqual(scene);
  expect(k.vault.catalog.get(scene.id)).toMatchObject({
    kind: 'scene',
    title: 'The tooth',
    body,
    cues: ['the tooth', 'the vet'],
  });
  expect(k.said(k.vault.catalog.get(scene.id)!)).toEqual(CAT);
  expect(await k.recalledIds("Do you remember what the vet said about Mochi's tooth?")).toEqual([scene.id]);
  expect((await k.call('list_event_mailbox', { status: 'promoted' })).items).toMatchObject([
    { scene_id: scene.id },
  ]);
  await expect(k.call('promote_event_to_scene', { candidate_id: scene.id })).rejects.toThrow(/not an Event/);
});
