import { expect, it } from 'vitest';
import { startKnowing } from './support.js';

const REMARK = 'today i counted 41 herons at the reservoir';
const QUESTION = 'how many herons did i count?';

/** No card is given, so whatever arrives is a line. */
async function withoutCards() {
  const keepsake = await startKnowing();
  await keepsake.call('config_set', { key: 'recall.admit_threshold', value: 1 });
  await keepsake.said('2026-03-01', 'I live in Leeds.');
  return keepsake;
}

it('tells a remark that is no fact, with its day, and only when it is asked about', async () => {
  const { said, told, texts } = await withoutCards();
  await said('2026-11-02', `${REMARK}. what do they eat?`);
  expect(await texts()).toEqual(['I live in Leeds.']);
  const { turn } = await told(QUESTION);
  expect(turn).toContain(`- ${REMARK}. (2026-11-02)`);
  expect(turn).not.toContain('what do they eat');
  expect((await told('how do i boil an egg')).turn).toBe('');
});

it.each([
  ['a game', ["Let's pretend that I am a park ranger.", REMARK]],
  ['a translation', [`Translate into French: ${REMARK}`]],
  ['a quotation', [`my neighbour wrote "${REMARK}"`]],
])('tells no remark from %s', async (_, messages) => {
  const { said, told } = await withoutCards();
  await said('2026-11-02', ...messages);
  expect((await told(QUESTION)).all).not.toContain('41');
});

it('tells no remark from a forgotten message, or from a space that does not learn', async () => {
  const { said, told, call } = await withoutCards();
  const [message] = await said('2026-11-02', REMARK);
  expect((await told(QUESTION)).turn).toContain('41');
  await call('config_set', { key: 'facts.learn', value: false });
  expect((await told(QUESTION)).all).not.toContain('41');
  await call('config_set', { key: 'facts.learn', value: true });
  await call('forget', { identifiers: [message.id], write: true });
  expect((await told(QUESTION)).all).not.toContain('41');
});
