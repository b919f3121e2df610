import { expect, it } from 'vitest';
import { calibrationExamples, measureReranker } from '../../src/models/anchors.js';

/** Scores a query's own memory and any other, in English and in Chinese. */
const scripted = (english, chinese) => async (query, texts) => {
  const [own, other] = /\p{sc=Han}/u.test(query) ? chinese : english;
  const { memory } = calibrationExamples().pairs.find((pair) => pair.query === query)!;
  return texts.map((text) => (text === memory ? own : other));
};

it.each([
  ['both languages', [4, -4], [2, -2], { relevant: 3, unrelated: -3 }],
  ['English alone', [4, -4], [7, 6], { relevant: 4, unrelated: -4 }],
  ['Chinese alone', [0, 0], [2, -2], { relevant: 2, unrelated: -2 }],
  ['neither', [1, 2], [1, 3], { relevant: 0, unrelated: -4 }],
])('places a model that reads %s', async (_name, english, chinese, anchors) => {
  expect(await measureReranker(scripted(english, chinese), {})).toEqual(anchors);
});
