// What a text is about, going by the lists of data/topics/: "apixaban" and "pills" share no letters, but a topic.
import { HASH_START, hashFrom, hashOn } from '../base/hash-slots.js';
import { placeOfHash } from '../base/name-table.js';
import { builtTable } from './built-table.js';
import type { Terms } from './query-terms.js';
import { scan, wordTerms } from './tokenizer.js';

/** By their numbers. The product of two texts' topics is their cosine. */
export type Topics = Terms;

/** A phrase's entries are a topic in 24 bits and a weight in 8. One that only begins longer phrases has none. */
export const ENTRIES_A_PHRASE = 6;
export const FULL_WEIGHT = 255;

const READ_CHARS = 20_000;
const LEAST_WEIGHT = 0.08;
const FEWEST_KEPT = 12;
const PHRASES_A_FURTHER_TOPIC = 10;

/** What phrases are made of, each followed by a space: the term of each word, and each character of unspaced script. */
export function unitsOf(text: string): string[] {
  const units: string[] = [];
  scan(
    text,
    (written) => units.push(wordTerms(written)[0] ?? written.toLowerCase()),
    (characters) => {
      for (const character of characters) units.push(character);
    },
  );
  return units;
}

/** Where the entries of the text's known phrases start. The longest phrase wins. */
function phrasesIn(text: string, entries: Int32Array): Set<number> {
  const [names, units, found] = [builtTable('topics/phrases'), unitsOf(text), new Set<number>()];
  for (let from = 0; from < units.length; ) {
    let [state, longest, next] = [HASH_START, -1, from + 1];
    for (let to = from; to < units.length; to++) {
      state = hashOn(hashOn(state, units[to] ?? ''), ' ');
      const place = placeOfHash(names, hashFrom(state));
      if (place === undefined) break;
      if (entries[ENTRIES_A_PHRASE * place]) [longest, next] = [ENTRIES_A_PHRASE * place, to + 1];
    }
    if (longest !== -1) found.add(longest);
    from = next;
  }
  return found;
}

/** The strongest few. `scripts/build-topics.js` writes the tables. */
export function topicsOf(text: string): Topics {
  const [entries, weights] = [builtTable('topics/entries'), new Map<number, number>()];
  const phrases = phrasesIn(text.slice(0, READ_CHARS), entries);
  for (const start of phrases)
    for (let at = start; at < start + ENTRIES_A_PHRASE && entries[at]; at++) {
      const entry = entries[at] ?? 0;
      weights.set(entry >> 8, (weights.get(entry >> 8) ?? 0) + (entry & FULL_WEIGHT));
    }
  const length = Math.hypot(...weights.values());
  const strongest = [...weights]
    .filter(([, weight]) => weight >= LEAST_WEIGHT * length)
    .sort((a, b) => b[1] - a[1])
    .slice(0, FEWEST_KEPT + phrases.size / PHRASES_A_FURTHER_TOPIC);
  return new Map(strongest.map(([topic, weight]) => [String(topic), weight / length]));
}
