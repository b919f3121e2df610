import { expect, it } from 'vitest';
import { KeywordIndex } from '../../src/search/keyword-index.js';
import { bestStretch, pagesFor } from '../../src/search/passages.js';
import { queryTerms, queryWords } from '../../src/search/query-terms.js';
import { tokenize } from '../../src/search/tokenizer.js';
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

const endless = `A lantern. ${filler.repeat(4)}Zebulon keeps the lantern.`;

it('indexes a very long text between other work, and then scores it as if in one go', async () => {
  const index = new KeywordIndex<string>();
  const search = (query: string) => index.search(queryTerms(query), { limit: 9, accept: () => true });
  const found = (query: string) => search(query).map(({ item }) => item);
  index.add('before', { body: 'a lantern' });
  index.add('long', { body: endless });
  index.add('dropped', { body: endless });
  index.add('after', { body: 'Zebulon has a lantern' });
  index.remove('dropped');
  expect(found('zebulon')).toEqual(['after']);
  await index.settled();
  expect(found('zebulon')).toEqual(['after', 'long']);
  expect(index.frequency('lantern')).toBe(3);
  const lengths = [1, tokenize(endless).length, 2].map((terms) => terms + 1);
  const share = (3 * lengths[1]!) / (lengths[0]! + lengths[1]! + lengths[2]!);
  expect(search('lantern').find(({ item }) => item === 'long')!.score).toBeCloseTo(
    (queryTerms('lantern').get('lantern')! * index.idf('lantern') * 2 * 1.9) /
      (2 + 0.9 * (0.6 + 0.4 * share)),
    5,
  );
});

it('finds the end of a very long note at the first request, and after a rebuild', async () => {
  const { call } = await startKeepsake({ files: { 'scenes/long.md': endless } });
  expect((await call('memory_search', { query: 'Zebulon' })).hits).toHaveLength(1);
  await call('reindex', {});
  expect((await call('memory_search', { query: 'Zebulon' })).hits).toHaveLength(1);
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

it.each([
  [
    'Thanks for those. By the way, speaking of sourdough, I have been logging each loaf that I bake in the old oven, and I have now got to 41. Is rye harder?',
    'how many sourdough loaves did I bake in the old oven',
    110,
    '41',
  ],
  [
    '谢谢你的建议。对了，说到面包，我最近一直在记录自己用旧烤箱烤过的每一个面包，到昨天晚上为止已经有四十一个了。黑麦的难做吗？',
    '我用旧烤箱烤了多少面包',
    42,
    '四十一',
  ],
])('keeps the end of a matching sentence before its opening: %s', (text, query, max, answer) => {
  const stretch = bestStretch(text, queryTerms(query), max);
  expect(stretch).toContain(answer);
  expect(stretch.length).toBeLessThanOrEqual(max);
});
