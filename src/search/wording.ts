import { z } from 'zod';
import { dataFile } from '../vault/data-file.js';

const anyOf = z.array(z.string()).transform((patterns) => new RegExp(patterns.join('|'), 'iu'));

const patterns = dataFile(
  'wording.yaml',
  z.object({
    looks_back: anyOf,
    own: anyOf,
    first_person: anyOf,
    second_person: anyOf,
    third_person: anyOf,
    asks: anyOf,
    asks_when: anyOf,
    tells_when: anyOf,
    wants_latest: anyOf,
    task: anyOf,
    calculates: anyOf,
    introduces: anyOf,
    reviews: anyOf,
    starts_game: anyOf,
    ends_game: anyOf,
    leans_on_context: anyOf,
  }),
);

export type Manner = keyof ReturnType<typeof patterns>;

const MAX_EXAMINED_CHARS = 4000;

/** Whether the text is worded in this manner. See `data/wording.yaml`. */
export function worded(manner: Manner, text: string): boolean {
  return patterns()[manner].test(text.slice(0, MAX_EXAMINED_CHARS).replaceAll('’', "'"));
}
