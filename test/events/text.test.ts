import { expect, it } from 'vitest';
import { ungrounded } from '../../src/features/events/text/grounding.js';
import { namesIn } from '../../src/features/events/text/names.js';
import { relativeDates } from '../../src/features/events/text/relative-dates.js';
import { oneToOne, pk } from '../bench/boundary-scores.js';

it.each([
  ['We met Ana Sousa in Lisbon. Then I left on Friday.', ['Ana Sousa', 'Lisbon']],
  ["Tom's iPhone broke. Great news.", ['Tom', 'iPhone']],
  ['我和小林去了青禾书店，买了《百年孤独》，猫叫团子。', ['百年孤独', '青禾书店', '团子', '小林']],
  ['我去了附近的书店', []],
])('finds the names in %s', (text, names) => {
  expect(namesIn(text)).toEqual(names);
});

it.each([
  ['She paid 1,200 for 3 chairs.', 'I paid 1200 for three chairs', []],
  ['She ran twenty-one miles at 15:00.', 'ran 21 miles at 3pm', []],
  ['她花了3500元，买了12本书。', '花了三千五，买了十二本书', []],
  ['她花了八百块。', '花了６００块', ['八百']],
  ['She has seven cats.', 'I have two cats', ['seven']],
  ['On 1 March 2024 (2024-03-01) she swam.', 'yesterday I swam', []],
  ['On 2024-02-17 she swam 3 laps.', 'yesterday I swam', ['2024-02-17', '3']],
  ['She said “I’m DONE… for good”.', "i'm done, and that is for good", []],
  ["She didn't say 'never again' to Zoë's dog.", 'zoe has a dog', ['never again']],
  ['她说「再也不去了」，在绿野书店。', '我在青禾书店上班', ['绿野书店', '再也不去了']],
  ['Tom said it was in Porto. Afterwards they left.', 'he told me where', ['Tom', 'Porto']],
])('checks "%s" against its source', (text, source, missing) => {
  expect(ungrounded(text, source, ['2024-03-01', '2024-03-02'])).toEqual(missing);
});

it.each([
  ['The day before yesterday, and last night', ['2024-02-29', '2024-03-01']],
  ['the day after tomorrow', ['2024-03-04']],
  ['last month, last year, three days ago', ['2024-02', '2023', '2024-02-28']],
  ['last week', ['2024-02-19/2024-02-25']],
  ['前天和上周五', ['2024-02-29', '2024-02-23']],
  ['之前天天去，然后天气变了', []],
])('resolves %s against the day on which it was said', (text, meanings) => {
  expect(relativeDates(text, '2024-03-02').map(({ means }) => means)).toEqual(meanings);
});

it("computes the benchmark's scores", () => {
  expect([pk([...'aaaabbbb'], [...'aaaabbbb']), pk([...'aaaabbbb'], [...'aaaaaaaa'])]).toEqual([0, 2 / 6]);
  // Pairing the largest overlap first would give 3.
  expect(oneToOne([...'aaaaabb'], [...'xxxyyxx'])).toBe(4);
});
