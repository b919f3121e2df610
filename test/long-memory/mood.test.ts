import { expect, it } from 'vitest';
import { MINUTE_MS } from '../../src/base/clock.js';
import { startKeepsake, testClock } from '../support/keepsake.js';
import { type Input, scriptModel } from './support.js';

const THOUGHT = 'I am glad about the lighthouse.';

async function companion(
  answer: () => unknown = () => ({
    affect: { valence: 5, unknown: 1 },
    relationship: { trust: -1 },
    thought: THOUGHT,
  }),
) {
  const clock = testClock('2026-03-01T10:30:00Z');
  const keepsake = await startKeepsake({ clock });
  const inputs = await scriptModel(keepsake, 'mood', answer);
  await keepsake.set('features.mood', true);
  let turn = 0;
  async function chat(replies: number, { call } = keepsake, space = 'main') {
    for (let left = replies; left > 0; left--) {
      const said = { user_message: `Question ${++turn}`, assistant_message: `Answer ${turn}` };
      await call('turn_record', { receipt_id: `${turn}`, window_id: 'w', space, ...said });
    }
    return call('chores_run', {});
  }
  return { ...keepsake, clock, inputs, chat };
}

it('is evaluated after every third reply, across a restart, and moves one step at most', async () => {
  const { chat, inputs, root, clock, stop } = await companion();
  await chat(2);
  expect(inputs).toEqual([]);
  await stop();
  const again = await startKeepsake({ root, clock });
  await chat(1, again);
  expect(inputs[0].messages.map(({ text }: Input) => text).join()).toBe(
    'Question 1,Answer 1,Question 2,Answer 2,Question 3,Answer 3',
  );
  const mood = await again.call('mood_read', {});
  expect(mood).toMatchObject({
    affect: { valence: 0.73 },
    relationship: { trust: 0.47 },
    readings: [{ thought: THOUGHT }],
  });
  expect(mood.affect).not.toHaveProperty('unknown');
  await chat(2, again);
  expect(inputs).toHaveLength(1);
  await chat(1, again);
  expect(await again.call('mood_read', {})).toMatchObject({ total: 2, affect: { valence: 0.91 } });
  expect((await again.settle()).problems).toEqual([]);
});

it('fades by half in ninety minutes while the relationship stays, and outlasts its switch', async () => {
  const { chat, call, clock, set } = await companion();
  await chat(3);
  await set('features.mood', false);
  await chat(3);
  clock.advance(90 * MINUTE_MS);
  expect(await call('mood_read', {})).toMatchObject({
    affect: { valence: 0.64 },
    relationship: { trust: 0.47 },
    total: 1,
  });
});

it('is never injected or found, and keeps to its space', async () => {
  const keepsake = await companion();
  const { chat, call, searchIds } = keepsake;
  await chat(3);
  await chat(2, keepsake, 'other');
  const shown = [
    await call('hook_recall', { query: 'Are you glad about the lighthouse?' }),
    await call('memory_context', {}),
  ];
  expect(JSON.stringify(shown)).not.toContain(THOUGHT);
  expect(await searchIds('lighthouse')).toEqual([]);
  expect((await call('mood_read', { space: 'other' })).total).toBe(0);
});

it('takes no notice of imports', async () => {
  const { importChat, chat, inputs } = await companion();
  await importChat('old', ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']);
  await chat(0);
  expect(inputs).toEqual([]);
});

it('reports a failing or missing model, and tries again only after another reply', async () => {
  const { chat, inputs, settle, services } = await companion(() => undefined);
  await chat(3);
  await chat(0);
  expect(inputs).toHaveLength(1);
  expect((await settle()).missing).toContainEqual(expect.stringMatching(/mood failed.*HTTP 500/));
  await chat(1);
  expect(inputs).toHaveLength(2);
  await services.local.set(['chat_models', 'mood'], 'off');
  expect((await settle()).missing).toContainEqual(expect.stringContaining('chat_models.mood'));
});
