// Turns the lists of data/topics/ into the tables that src/search/topics.ts reads. It needs dist/ and its word ranks.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { nameTable } from '../dist/base/name-table.js';
import { rankOf, rarityOf } from '../dist/search/common-words.js';
import { fold, tokenize } from '../dist/search/tokenizer.js';
import { ENTRIES_A_PHRASE, FULL_WEIGHT, unitsOf } from '../dist/search/topics.js';

/** A list begins with the plainest words for its topic. */
const PLAINEST = { phrases: 6, weight: 1.4 };
const LONE_CHARACTER = 0.5;

const lines = readdirSync('data/topics')
  .filter((file) => file.endsWith('.txt'))
  .flatMap((file) => readFileSync(`data/topics/${file}`, 'utf8').trim().split('\n'));

/** Each phrase, and each beginning of one, with how much it says and its topics. */
const known = new Map();
for (const [topic, line] of lines.entries())
  for (const list of line.split(' | ').slice(1))
    for (const [place, written] of list.split(', ').entries()) {
      if (tokenize(written).length === 0 || !/\p{L}/u.test(written)) continue;
      let phrase = '';
      for (const unit of unitsOf(written)) {
        phrase += `${unit} `;
        if (!known.has(phrase)) known.set(phrase, { rarity: 1, topics: new Map() });
      }
      const entry = known.get(phrase);
      const rarity = rarityOf(rankOf(fold(written), 'english')) * (written.length === 1 ? LONE_CHARACTER : 1);
      entry.rarity = Math.min(entry.rarity, rarity);
      if (!entry.topics.has(topic)) entry.topics.set(topic, place < PLAINEST.phrases ? PLAINEST.weight : 1);
    }

const entries = new Int32Array(ENTRIES_A_PHRASE * known.size);
for (const [place, { rarity, topics }] of [...known.values()].entries()) {
  // A phrase of many topics says less of each.
  const scale = (FULL_WEIGHT * rarity) / Math.hypot(...topics.values());
  const strongest = [...topics].sort((a, b) => b[1] - a[1]).slice(0, ENTRIES_A_PHRASE);
  entries.set(
    strongest.map(([topic, weight]) => (topic << 8) | Math.max(1, Math.round(scale * weight))),
    ENTRIES_A_PHRASE * place,
  );
}
writeFileSync('dist/topics/phrases.bin', nameTable([...known.keys()]));
writeFileSync('dist/topics/entries.bin', entries);
