import { z } from 'zod';
import { dataFile } from '../vault/data-file.js';
import { longhand, simplified } from './tokenizer.js';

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
    reviews: anyOf,
    starts_game: anyOf,
    ends_game: anyOf,
    leans_on_context: anyOf,
    opens_with_pronoun: anyOf,
    sets_side_by_side: anyOf,
  }),
);

export type Manner = keyof ReturnType<typeof patterns>;

const MAX_EXAMINED_CHARS = 4000;

let last = { text: '', read: '' };

/** The text as the patterns expect it. One text is asked about many times in a row. */
function plain(text: string): string {
  if (text !== last.text)
    last = { text, read: longhand(simplified(text.slice(0, MAX_EXAMINED_CHARS)).replaceAll('’', "'")) };
  return last.read;
}

/** Whether the text is worded in this manner. See `data/wording.yaml`. */
export function worded(manner: Manner, text: string): boolean {
  return patterns()[manner].test(plain(text));
}

/** The text without what is worded in this manner. */
export function unworded(manner: Manner, text: string): string {
  return plain(text).replace(new RegExp(patterns()[manner], 'giu'), ' ');
}

/** The clause before an "and" or "or", the part of it that is marked as the first of two things, and the clause after. */
export function wordedSides(
  text: string,
): Partial<Record<'before' | 'marked' | 'after', string>> | undefined {
  const [read, joint] = [plain(text), patterns().sets_side_by_side.exec(plain(text))];
  if (!joint) return undefined;
  const clauses = read
    .slice(0, joint.index)
    .replace(/[\s,，]+$/, '')
    .split(/[,:，：]|\bbetween\b/i);
  const [before = '', after = ''] = [
    clauses.at(-1),
    read.slice(joint.index + joint[0].length).split(/[,.?!，。？！]/)[0],
  ];
  return { before, after, ...(clauses.length > 1 && { marked: before }) };
}
