import { expect, test } from 'vitest';
import { fillDemo, showChanges } from '../../scripts/demo/fill.js';
import { startKeepsake } from '../support/keepsake.js';

test.each([
  ['en', ['Berlin', 'Chengdu'], ['Lisbon', 'Shenzhen', 'peanuts', 'answers short', 'dentist']],
  ['zh', ['杭州', '成都'], ['里斯本', '深圳', '花生', '列表', '牙医']],
])('the demo in %s learns its facts, and ends those that changed', async (language, ended, holding) => {
  const { call } = await startKeepsake();
  await fillDemo(call, language);
  const { told } = await showChanges(call, language);
  expect(told).toContain(holding[0]);
  const known = async (history) =>
    (await call('fact_list', { history })).facts.map(({ text }) => text).join('\n');
  const [now, ever] = [await known(false), await known(true)];
  for (const word of holding) expect(now).toContain(word);
  for (const word of ended) expect([now.includes(word), ever.includes(word)], word).toEqual([false, true]);
});
