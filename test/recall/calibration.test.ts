import { expect, it } from 'vitest';
import { startKeepsake } from '../support/keepsake.js';

it("fits the admission threshold to the person's marks, and saves it only when told to", async () => {
  const fruits = ['plum', 'pear', 'fig', 'lime', 'peach'];
  const files = Object.fromEntries(
    fruits.map((fruit) => [
      `scenes/${fruit}.md`,
      `---\nid: ${fruit}\n---\nThe ${fruit} jam is in the cellar.`,
    ]),
  );
  const keepsake = await startKeepsake({ files });
  const query = (fruit: string) => `${fruit} tart and custard would be nice after supper`;
  const admit = async (write: boolean) => (await keepsake.call('calibrate', { write })).thresholds.at(-1)!;
  const plain = await admit(false);
  for (const fruit of fruits) {
    expect(await keepsake.recalledIds(query(fruit))).toEqual([]);
    await keepsake.call('recall_feedback', { query: query(fruit), id: fruit, useful: false });
    await keepsake.call('recall_feedback', { query: query(fruit), id: fruit, useful: true });
  }
  const marked = await admit(false);
  expect(marked).toMatchObject({ setting: 'admit_threshold', current: 0.65, pairs: plain.pairs + 5 });
  expect(marked.errors_fitted).toBeLessThan(marked.errors_now);
  expect(await keepsake.recalledIds(query('fig'))).toEqual([]);
  await admit(true);
  expect(await keepsake.recalledIds(query('fig'))).toEqual(['fig']);
  expect((await keepsake.settle()).records).toBe(5);
});
