import { z } from 'zod';
import { wordTerms } from '../../../search/tokenizer.js';
import { dataFile } from '../../../vault/data-file.js';
import type { Settings } from '../../../vault/settings/schema.js';

const anyOf = (flags: string) => z.array(z.string()).transform((list) => new RegExp(list.join('|'), flags));
const each = z.array(z.string()).transform((list) => list.map((source) => new RegExp(source, 'giu')));
const spaced = z.string().transform((text) => text.split(' '));
const test = anyOf('iu');

export const wording = dataFile(
  'events/wording.yaml',
  z.object({
    greeting: each,
    status: each,
    courtesy: each,
    padding: each,
    heartbeat: test,
    laughter: test,
    asks: test,
    first_person: test,
    refers_back: test,
    turns: test,
    opens: test,
    another_time: test,
    filler: spaced.transform((list) => new Set(list.flatMap(wordTerms))),
    filler_phrases: spaced,
    days: z.record(z.string(), z.number()),
    periods: anyOf('giu'),
    common_capitals: spaced.transform((list) => new Set(list)),
    after_name: test,
    chinese_names: each,
    number_words: spaced,
    tens_words: spaced,
  }),
);

/** `zh` when Chinese carries a fair part of the text, since Chinese talk is often full of English terms. */
export function languageOf(text: string): Settings['language'] {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const han = count(/\p{sc=Han}/gu);
  const others = count(/[\p{sc=Latin}\p{sc=Cyrillic}]+|[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu);
  return han > others ? 'zh' : 'en';
}
