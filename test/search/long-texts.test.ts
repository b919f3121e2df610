import { expect, it } from 'vitest';
import { pagesFor } from '../../src/search/passages.js';
import { queryTerms, queryWords } from '../../src/search/query-terms.js';
import { createRedactor } from '../../src/vault/redaction/redactor.js';
import { startKeepsake } from '../support/keepsake.js';

const filler = 'The weather held, and the keeper slept. 天气不错，大家都睡了。\n'.repeat(5000);

it.each([
  ['happy lighthouse keepers', 'The lighthouse keeper was happy.'],
  ['灯塔的看守人', '灯塔的看守人姓周。'],
  ['C++ (keeper)', 'The keeper wrote C++.'],
])('reads only the pages of a long text where %s is', (query, sentence) => {
  for (const text of [sentence + filler, filler + sentence + filler, filler + sentence]) {
    const pages = pagesFor(text, queryTerms(query));
    expect(pages).toContain(sentence);
    expect(pages.length).toBeLessThan(13_000);
  }
});

it('shows the words at the end of a long note in its hit and its card', async () => {
  const files = { 'scenes/long.md': `${filler}The lighthouse cat is called Zebulon.` };
  const { call } = await startKeepsake({ files });
  const query = 'Do you remember what the lighthouse cat is called?';
  expect((await call('memory_search', { query })).hits[0]!.snippet).toContain('Zebulon');
  expect((await call('hook_recall', { query })).cards[0]!.text).toContain('Zebulon');
});

it('recalls for a question before, amid or after a long pasted text', async () => {
  const { call } = await startKeepsake({
    files: { 'scenes/cat.md': 'The lighthouse cat is called Zebulon.' },
  });
  const pasted = Array.from({ length: 3000 }, (_, at) => String.fromCharCode(0x7000 + at)).join('');
  const question = '\nDo you remember what the lighthouse cat is called?\n';
  for (const query of [question + pasted, pasted + question + pasted, pasted + question])
    expect((await call('hook_recall', { query })).cards[0]!.text).toContain('Zebulon');
});

it('finds the same words in Chinese without punctuation, however long it runs', () => {
  const words = (times: number) =>
    queryWords('我们昨天参观博物馆以后吃火锅'.repeat(times)).map(({ written }) => written);
  expect(words(700)).toEqual(words(2));
});

it("leaves a pasted picture's bytes alone, and still filters what stands around them", () => {
  const key = `AKIA${'Q7'.repeat(8)}`;
  const picture = `![](data:image/png;base64,${'x'.repeat(2000)}/${key}/xx==)`;
  const { redact } = createRedactor();
  expect(redact(`/${key}/`)).not.toContain(key);
  expect(redact(`${key} ${picture} ${key}`)).toBe(`${redact(key)} ${picture} ${redact(key)}`);
});
