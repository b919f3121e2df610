import type { View } from '../../access/view.js';
import { type QueryWord, queryWords } from '../../search/query-terms.js';
import type { VaultRecord } from '../../vault/record.js';
import { namesIn } from '../../vault/settings/schema.js';

/** What a record is about, for comparing it with other records. */
export interface Gist {
  record: VaultRecord;
  /** By term: its weight in a vector of length 1, and one way in which it was written. */
  words: Map<string, { weight: number; written: string }>;
  /** Its embedding, less what all the compared records have in common. */
  meaning: Float32Array | undefined;
}

const READ_CHARS = 1500;
/** So that a theme's own word still counts in a vault that holds little else. */
const BASE_RARITY = 1;
/** With fewer records, their mean is one of the themes rather than what all texts share. */
const FEWEST_FOR_MEANING = 20;

/** The text's words. A Chinese name falls apart into characters, so a pair of them that recurs is one word. */
const withNames = ({ index: { records } }: View, text: string): QueryWord[] =>
  queryWords(text, (pair) => records.frequency(pair) > 1);

function wordsOf(view: View, record: VaultRecord): Gist['words'] {
  const { user = '', assistant = '' } = namesIn(view.settings, record.space);
  const everywhere = new Set(queryWords(`${user} ${assistant}`).map(({ terms }) => terms.join()));
  const text = [record.title, ...record.cues, ...record.entities, record.body.slice(0, READ_CHARS)].join(
    '\n',
  );
  const weighed = withNames(view, text)
    .filter(({ terms, written }) => !everywhere.has(terms.join()) && /\p{L}/u.test(written))
    .map(({ terms, written }) => {
      const rarity = Math.max(...terms.map((term) => view.index.records.idf(term)));
      // A word that no other record has cannot make two alike, and should not hide those that can.
      const lone = terms.some((term) => view.index.records.frequency(term) < 2);
      return { term: terms.join(), written, weight: lone ? BASE_RARITY : BASE_RARITY + rarity };
    });
  const length = Math.hypot(...weighed.map(({ weight }) => weight));
  return new Map(weighed.map(({ term, written, weight }) => [term, { written, weight: weight / length }]));
}

/** Makes gists that can be compared with each other. `background` tells what is usual in this vault. */
export function gistMaker(view: View, background: readonly VaultRecord[]): (record: VaultRecord) => Gist {
  const vectorOf = (record: VaultRecord): Float32Array | undefined =>
    view.index.semantic?.bodies.vectorOf(record);
  const vectors = background.map(vectorOf).filter((vector) => vector !== undefined);
  const mean = vectors[0]?.map(
    (_, at) => vectors.reduce((sum, vector) => sum + (vector[at] ?? 0), 0) / vectors.length,
  );
  return (record) => {
    const own = vectors.length < FEWEST_FOR_MEANING ? undefined : vectorOf(record);
    const centred = own?.map((value, at) => value - (mean?.[at] ?? 0));
    const length = Math.hypot(...(centred ?? [])) || 1;
    return { record, words: wordsOf(view, record), meaning: centred?.map((value) => value / length) };
  };
}

/** About 0 for unrelated records, and 1 for equal ones. */
export function likeness(a: Gist, b: Gist): number {
  let shared = 0;
  for (const [term, { weight }] of a.words) shared += weight * (b.words.get(term)?.weight ?? 0);
  if (!a.meaning || !b.meaning) return shared;
  let near = 0;
  for (let at = 0; at < a.meaning.length; at++) near += (a.meaning[at] ?? 0) * (b.meaning[at] ?? 0);
  return 0.6 * shared + 0.4 * near;
}

/** How well something fits a group: its mean likeness to the three nearest members. */
export function fit(gist: Gist, group: readonly Gist[]): number {
  const nearest = group
    .map((member) => likeness(gist, member))
    .sort((a, b) => b - a)
    .slice(0, 3);
  return nearest.reduce((sum, value) => sum + value, 0) / Math.max(2, nearest.length);
}
