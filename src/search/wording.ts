import { z } from 'zod';
import { dataFile } from '../vault/data-file.js';
import { simplified } from './tokenizer.js';

const anyOf = z.array(z.string()).transform((patterns) => new RegExp(patterns.join('|'), 'iu'));

const patterns = dataFile(
  'wording.yaml',
  z.object({
    looks_back: anyOf,
    own: anyOf,
    anyone_asking: anyOf,
    first_person: anyOf,
    second_person: anyOf,
    asks: anyOf,
    asks_when: anyOf,
    tells_when: anyOf,
    wants_latest: anyOf,
    asks_your_words: anyOf,
    asks_definition: anyOf,
    definite: anyOf,
    indefinite: anyOf,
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
  return patterns()[manner].test(simplified(text.slice(0, MAX_EXAMINED_CHARS)).replaceAll('’', "'"));
}

/** The text without what is worded in this manner. */
export function unworded(manner: Manner, text: string): string {
  return simplified(text.slice(0, MAX_EXAMINED_CHARS)).replace(new RegExp(patterns()[manner], 'giu'), ' ');
}

/** The parts of the text that are worded in this manner. */
export function wordedParts(manner: Manner, text: string): string[] {
  return simplified(text.slice(0, MAX_EXAMINED_CHARS)).match(new RegExp(patterns()[manner], 'giu')) ?? [];
}
