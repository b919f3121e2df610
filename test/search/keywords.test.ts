import fc from 'fast-check';
import { expect, it } from 'vitest';
import { KeywordIndex } from '../../src/search/keyword-index.js';
import { bestStretch, passages, sentences } from '../../src/search/passages.js';
import { daysNear, NEAR_ENOUGH, nearness, periodIn } from '../../src/search/period.js';
import { queryTerms } from '../../src/search/query-terms.js';
import { TopK } from '../../src/search/top-k.js';

function indexOf(texts: string[]) {
  const index = new KeywordIndex<number>();
  for (const [number, body] of texts.entries()) index.add(number, { body });
  return {
    index,
    search: (query: string) => index.search(queryTerms(query), { limit: 10, accept: () => true }),
  };
}

it.each([
  ['我对花生过敏，平时用iPhone记饮食', ['过敏', 'iPhone', 'IPHONE', 'ｉＰｈｏｎｅ', '花']],
  ['東京でラーメンを食べた', ['ラーメン', 'ﾗｰﾒﾝ', '東京']],
  ['어제 서울에서 친구를 만났다', ['서울', '친구']],
  ['She studies at the Café Zürich and went running', ['studying', 'cafe', 'ZURICH', 'go', 'run']],
  ['He lives alone, and is allergic to marriage', ['live', 'allergy', 'allergies', 'married']],
  ['set retryPolicy in C++ for v2', ['retry policy', 'retrypolicy', 'c++', 'v2']],
])('finds "%s"', (text, queries) => {
  const { search } = indexOf([text, 'category of C programs']);
  for (const query of queries)
    expect(
      search(query).map(({ item }) => item),
      query,
    ).toEqual([0]);
  expect(search('cat')).toEqual([]);
});

it('favours a name in the query, but not a word that only opens a sentence', () => {
  const { search } = indexOf(['rose garden', 'paris garden']);
  expect(search('Rose bushes seen in Paris')[0]!.item).toBe(1);
  expect(search('Paris is where I met Rose')[0]!.item).toBe(0);
});

it('never takes a query for syntax', () => {
  const { search } = indexOf(['plum jam']);
  for (const query of [
    '"plum',
    'NOT plum',
    '-plum*',
    'title:plum OR (',
    'plum __proto__ constructor',
    '\\plum[',
  ])
    expect(search(query), query).toHaveLength(1);
});

it('scores by textbook BM25, also after many removals', () => {
  const { index, search } = indexOf([
    'cat cat cat dog',
    'cat dog bird fish',
    'dog',
    ...Array(3000).fill('cat'),
  ]);
  for (let number = 3; number < 3003; number++) index.remove(number);
  // A document counts one token more than it has, so that none is empty.
  const expected = (count: number) =>
    (Math.log(1 + 1.5 / 2.5) * count * 1.9) / (count + 0.9 * (0.6 + (0.4 * 5) / 4));
  expect(search('cat')).toEqual([
    { item: 0, score: expect.closeTo(expected(3), 5) },
    { item: 1, score: expect.closeTo(expected(1), 5) },
  ]);
});

it('keeps exactly the best scores in its heap', () => {
  fc.assert(
    fc.property(fc.array(fc.integer()), fc.integer({ min: 1, max: 9 }), (scores, limit) => {
      const best = new TopK(limit);
      for (const [id, score] of scores.entries()) best.offer(id, score);
      expect(best.sorted().map(([, score]) => score)).toEqual(
        scores.toSorted((a, b) => b - a).slice(0, limit),
      );
    }),
  );
});

it('cuts text into sentences and passages without losing any of it', () => {
  const text = fc
    .array(fc.constantFrom('word', ' ', '. ', '.', '。', '\n', '?"', '3.14', '很长'.repeat(90), '😀'), {
      maxLength: 60,
    })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, (whole) => {
      expect(sentences(whole).join('')).toBe(whole);
      expect(passages(whole).join('').replace(/\s/g, '')).toBe(whole.replace(/\s/g, ''));
      expect(bestStretch(whole, queryTerms('word'), 50).length).toBeLessThanOrEqual(50);
    }),
  );
  expect(
    bestStretch(
      `${'Filler here. '.repeat(200)}The key is under the pot. ${'More filler. '.repeat(50)}`,
      queryTerms('key'),
      80,
    ),
  ).toContain('key is under the pot');
});

it.each([
  ['last March', '2026-03-01', '2026-03-31'],
  ['last December', '2025-12-01', '2025-12-31'],
  ['on May 2nd, 2023', '2023-05-02', '2023-05-02'],
  ['3 June', '2026-06-03', '2026-06-03'],
  ['summer of 2024', '2024-06-01', '2024-08-31'],
  ['two weeks ago', '2026-12-07', '2026-12-13'],
  ['last Friday', '2026-12-18', '2026-12-18'],
  ['yesterday', '2026-12-24', '2026-12-24'],
  ['in 2022', '2022-01-01', '2022-12-31'],
  ['上个月', '2026-11-01', '2026-11-30'],
  ['5月2日', '2026-05-02', '2026-05-02'],
  ['十二月三十号', '2025-12-30', '2025-12-30'],
  ['去年三月', '2025-03-01', '2025-03-31'],
  ['上周三', '2026-12-16', '2026-12-16'],
  ['三天前', '2026-12-22', '2026-12-22'],
  ['前年', '2024-01-01', '2024-12-31'],
  ['2023年的事', '2023-01-01', '2023-12-31'],
])('resolves "%s" on Friday, 25 December 2026', (phrase, from, to) => {
  expect(periodIn(`what happened ${phrase}?`, '2026-12-25')).toMatchObject({ from, to });
});

it.each(['may I march on?', 'port 2024 is open', '学了三个月'])('finds no period in "%s"', (text) => {
  expect(periodIn(text, '2026-12-25')).toBeUndefined();
});

it.each(['last March', 'in December', '5月2日', '12月31日', 'yesterday', 'in 2024', 'last winter'])(
  'sieves out most days, and none that is near "%s" in any time zone',
  (phrase) => {
    const period = periodIn(phrase, '2026-12-25');
    const [holds, days] = [daysNear(period), Array.from({ length: 4400 }, (_, i) => 16_800 + i)];
    const isNear = (day) => nearness(period, new Date(day * 86_400_000).toJSON().slice(0, 10)) > NEAR_ENOUGH;
    const near = days.filter((day) => [day - 1, day, day + 1].some(isNear));
    expect(near.length).toBeGreaterThan(0);
    expect(near.filter((day) => !holds(day))).toEqual([]);
    expect(days.filter(holds).length).toBeLessThan(2 * near.length);
  },
);

it('finds the first days of January near a December that names no year', () => {
  const period = periodIn('12月31日', '2026-12-25');
  expect(nearness(period, '2024-01-02')).toBeCloseTo(
    nearness(periodIn('5月2日', '2026-12-25'), '2024-05-04'),
  );
  expect(nearness(period, '2024-01-02')).toBeGreaterThan(NEAR_ENOUGH);
});
