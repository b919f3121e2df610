import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/base/clock.js';
import { batchesOf, exchangesIn } from '../../src/features/events/exchanges.js';
import { nightAfter } from '../../src/features/events/schedule.js';
import { settingsSchema } from '../../src/vault/settings/schema.js';
import { CAT, CAT_NEXT_DAY, DEPLOY, scriptedModels, startEvents } from './support.js';

it('settles five exchanges after twenty minutes of silence, and not before', async () => {
  const k = await startEvents();
  await k.talk([...CAT, ...CAT_NEXT_DAY, ...DEPLOY]);
  k.clock.advance(19 * MINUTE_MS);
  await k.tick();
  expect(await k.status()).toMatchObject({
    state: 'waiting',
    reason: 'silence',
    until: '2026-03-02T10:30:00+00:00',
  });
  k.clock.advance(MINUTE_MS);
  await k.tick();
  expect(await k.status()).toMatchObject({ state: 'done', bound: 10, unsettled: 0 });
});

it("leaves a short talk to the nightly pass in the vault's zone, and catches up after a sleep", async () => {
  const k = await startEvents({ profile: { timeZone: 'Asia/Shanghai' } });
  await k.talk(CAT);
  k.clock.set('2026-03-03T02:59:00+08:00');
  await k.tick();
  expect(await k.status()).toMatchObject({ reason: 'few_exchanges', until: '2026-03-03T03:00:00+08:00' });
  await k.stop();
  k.clock.set('2026-03-05T14:00:00+08:00');
  const woken = await startEvents({ root: k.root, clock: k.clock });
  expect(woken.active().map(woken.said)).toEqual([CAT]);
});

it('follows its settings', async () => {
  const k = await startEvents();
  await k.set('events', { exchanges: 2, quiet_minutes: 5, automatic: false });
  await k.talk(CAT);
  k.clock.advance(5 * MINUTE_MS);
  await k.tick();
  expect(await k.status()).toMatchObject({ reason: 'manual' });
  await k.set('events.automatic', true);
  await k.tick();
  expect(await k.status()).toMatchObject({ state: 'done' });
  expect((await k.set('events.nightly_at', '4:30')).value).toBe('04:30');
  await expect(k.set('events.nightly_at', '25:00')).rejects.toThrow(/time of day/);
});

it('has a nightly pass on the night that skips its hour', () => {
  const settings = settingsSchema.parse({ time_zone: 'Europe/Helsinki' });
  expect(nightAfter(Date.parse('2026-03-28T20:00:00+02:00'), settings)).toBe(
    Date.parse('2026-03-29T04:00:00+03:00'),
  );
});

it('lets an unanswered message wait, even when asked to run, but not for ever', async () => {
  const k = await startEvents();
  await k.talk([...CAT, 'Should the vet look at the other tooth of Mochi too?']);
  k.clock.advance(HOUR_MS);
  expect(await k.run()).toMatchObject({ bound: 4 });
  expect(await k.status()).toMatchObject({ reason: 'tail', unsettled: 1 });
  k.clock.advance(DAY_MS);
  await k.tick();
  expect(await k.status()).toMatchObject({ state: 'done', bound: 5 });
});

it('takes the last minutes only with include_recent', async () => {
  const k = await startEvents();
  await k.talk(CAT);
  expect(await k.call('events_run', {})).toMatchObject({ bound: 0 });
  expect(await k.run()).toMatchObject({ created: 1, bound: 4 });
});

it('leaves imported history alone until it is released, after an estimate', async () => {
  const k = await startEvents();
  const model = await scriptedModels();
  await model.serve(k);
  await k.importChat('old', CAT, { start: '2025-01-01T10:00:00Z' });
  await k.settle();
  const before = k.files();
  await k.tick();
  await k.run();
  const estimate = await k.call('events_release', {});
  expect(estimate).toMatchObject({ conversations: 1, messages: 4, calls: 3, released: false });
  expect(estimate.tokens).toBeGreaterThan(1000);
  expect([k.files(), model.asked]).toEqual([before, []]);
  expect(await k.status('old')).toMatchObject({ state: 'waiting', reason: 'imported' });

  await k.call('events_release', { conversation: 'old', confirm: true });
  await k.tick();
  expect(model.jobs()).toEqual(['router', 'curator', 'writer']);
  await k.importChat('old', [...CAT, ...DEPLOY], { start: '2025-01-01T10:00:00Z' });
  await k.run();
  expect(await k.status('old')).toMatchObject({ reason: 'imported', bound: 4, unsettled: 4 });
  await expect(k.call('events_release', { conversation: 'olde' })).rejects.toMatchObject({
    code: 'not_found',
  });
});

it('puts every message in one batch, in order, and never parts a reply from its question', () => {
  const turn = fc.record({
    role: fc.constantFrom('user', 'assistant', 'tool'),
    gap: fc.nat(20),
    chars: fc.nat(900),
  });
  fc.assert(
    fc.property(fc.array(turn, { maxLength: 80 }), fc.integer({ min: 1, max: 6 }), (turns, exchanges) => {
      let at = 0;
      const messages = turns.map(({ role, gap, chars }) => {
        at += gap * MINUTE_MS;
        return { role, at, text: 'x'.repeat(chars) };
      });
      const batches = [...batchesOf(exchangesIn(messages as never), { exchanges, chars: 2000 })];
      expect(batches.flat().flatMap((one) => one.messages)).toEqual(messages);
      for (const batch of batches) expect(batch.length).toBeLessThanOrEqual(exchanges);
      for (const [first] of batches.slice(1)) expect(first!.messages[0]!.role).toBe('user');
    }),
  );
});

it("settles a host's turns, and a new window is then given the Event in place of them", async () => {
  const k = await startEvents();
  await k.set('resume.messages', 'unsettled');
  const turns = [['Hello!', 'Hi there.'], CAT.slice(0, 2), CAT.slice(2)];
  for (const [at, [user_message = '', assistant_message = '']] of turns.entries())
    await k.call('turn_record', {
      receipt_id: `r${at}`,
      window_id: 'w',
      delivered_ids: [],
      user_message,
      assistant_message,
    });
  const kinds = async () => (await k.call('resume', { window_id: 'next' })).items.map(({ kind }) => kind);
  expect(await kinds()).toEqual(Array(6).fill('raw'));
  expect(await k.run()).toMatchObject({ created: 1, bound: 4, skipped: 2 });
  expect(await kinds()).toEqual(['event']);
});
