// What is learnt from the examples' words alone: how rare each is, and where a sentence turns.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../dist/base/places.js';
import { gapFeatures, tokensOf } from '../../dist/search/classifiers/ngrams.js';
import { queryTerms } from '../../dist/search/query-terms.js';
import { exampleTexts, messages, others, save, statements } from './examples.js';
import { quantised } from './fit.js';
import { random } from './trainer.js';

const JOINERS = {
  en: [', ', ', ', ', ', ', ', ' ', ' ', ' ', ' and ', ', and ', ' but ', ', so ', ' so ', ' - '],
  zh: ['，', '，', '，', '，', ' ', ' ', '', '，所以', '，但是', '，而且'],
};

/** Besides the terms' rarity, the words that are usually written in lower case, and so are no names. */
export function countWords() {
  const texts = exampleTexts;
  const counts = new Map();
  for (const text of texts)
    for (const term of queryTerms(text).keys()) counts.set(term, 1 + (counts.get(term) ?? 0));
  const common = [...counts].filter(([, count]) => count > 2).sort();
  const rarity = common.map(([, count]) => Math.log(texts.length / count) / Math.log(texts.length / 2));
  const features = common.map(([term]) => term).join('\n');
  save('rarity', {
    labels: ['rarity'],
    exclusive: false,
    bias: [0],
    features,
    ofFeatures: quantised(rarity),
  });
  const inner = texts
    .filter((text) => /^[A-Z]/.test(text))
    .flatMap((text) => text.match(/(?<=[a-z,] )[A-Za-z]+/g) ?? []);
  const capitalised = new Set(inner.filter((word) => /^[A-Z]/.test(word)).map((word) => word.toLowerCase()));
  const leaning = new Map();
  for (const word of inner)
    leaning.set(word.toLowerCase(), (leaning.get(word.toLowerCase()) ?? 0) + (/^[a-z]/.test(word) ? 2 : -1));
  const lower = new Set([...leaning].filter(([, lean]) => lean > 0).map(([word]) => word));
  const anywhere = Object.create(null);
  for (const word of texts
    .join(' ')
    .toLowerCase()
    .match(/[a-z]+/g))
    anywhere[word] = 1 + (anywhere[word] ?? 0);
  const frequent = Object.keys(anywhere).filter((word) => anywhere[word] > 7 && !capitalised.has(word));
  writeFileSync(
    join(PACKAGE_ROOT, 'data/facts/common-words.txt'),
    `${[...new Set([...lower, ...frequent])].sort().join(' ')}\n`,
  );
}

/** Sentences run together as people type them. Only the seam is a boundary. */
export function gapExamples() {
  const bare = (text) => text.replace(/[.。!！?？]+$/, '');
  const around = (key, parts, share) => {
    const text = parts.join('');
    const tokens = tokensOf(text);
    const seams = parts
      .slice(1)
      .map((_, at) => tokens.findIndex(({ start }) => start >= parts.slice(0, at + 1).join('').length));
    return tokens.flatMap((_, at) =>
      at > 0 && (seams.includes(at) || random() < share)
        ? {
            key,
            features: gapFeatures(text, tokens, at),
            targets: { gap: Number(seams.includes(at)) },
            weight: seams.includes(at) ? share : 1,
          }
        : [],
    );
  };
  const joined = ['en', 'zh'].flatMap((language) => {
    const own = (items) => items.filter((item) => item.language === language);
    const said = own(statements).map(({ text }) => text);
    const rest = [...own(statements).map(({ request }) => request), ...own(others).map(({ text }) => text)];
    return [...said, ...rest].flatMap((first) =>
      around(
        first,
        [bare(first), random.pick(JOINERS[language]) + random.pick(random() < 0.45 ? said : rest)],
        0.34,
      ),
    );
  });
  const spaced = ({ text }) => (/[，。！？；：]$/.test(text) ? text : `${text} `);
  return [...joined, ...messages.flatMap(({ key, parts }) => around(key, parts.map(spaced), 1))];
}
