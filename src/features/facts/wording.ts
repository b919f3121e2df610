import { z } from 'zod';
import { dataFile } from '../../vault/data-file.js';

const manner = z.enum([
  'joins',
  'fillers',
  'leans_back',
  'points_back',
  'would',
  'asks_number',
  'supposes',
  'game',
  'rewords',
  'first_person',
  'this_once',
  'pronoun',
  'letter',
  'confidence',
  'denies',
  'allergy',
  'lists',
  'naming',
  'chinese_name',
]);

/** See `data/facts/wording.yaml`. */
export const wording = dataFile(
  'facts/wording.yaml',
  z.record(
    manner,
    z.string().transform((source) => new RegExp(source, 'iu')),
  ),
);

/** The text without the words that only joined it to what came before. */
export function withoutLeadIn(text: string): string {
  const { joins, fillers } = wording();
  const leadIn = new RegExp(`^(?:(?:${joins.source}|${fillers.source})?[\\s,，:：、—–-]*)*`, 'iu');
  return text
    .replace(leadIn, '')
    .replace(new RegExp(`(?:(?<=[.!?。])\\s*(?:${fillers.source}))?[\\s,，;；、—–-]*$`, 'iu'), '');
}

const heading = z.enum(['today', 'about', 'protects', 'style', 'decisions', 'plans']);
const phrase = z.enum([
  ...heading.options,
  'lines',
  'more',
  'ended',
  'outdated',
  'replaced',
  'nothing_known',
]);
const inOneLanguage = z.record(phrase, z.string());
const phrases = dataFile('facts/phrases.yaml', z.object({ en: inOneLanguage, zh: inOneLanguage }));

export type Heading = z.output<typeof heading>;

/** What Keepsake says around facts, with `value` in the one gap. */
export function say(
  language: 'en' | 'zh',
  name: z.output<typeof phrase>,
  value: string | number = '',
): string {
  return phrases()[language][name].replace('{}', () => String(value));
}
