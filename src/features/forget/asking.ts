// Whether a message asks, in plain words, for something to be forgotten.
import { z } from 'zod';
import { type QueryWord, queryWords } from '../../search/query-terms.js';
import { dataFile } from '../../vault/data-file.js';
import { Reading } from '../facts/index.js';

const patterns = z
  .array(z.string())
  .transform((sources) => sources.map((source) => new RegExp(source, 'iu')));

const wording = dataFile(
  'forget.yaml',
  z.object({
    never: patterns,
    always: patterns,
    cues: patterns,
    of_memory: patterns,
    subject: patterns,
    just_now: patterns,
    this_one: patterns,
    asking: z
      .string()
      .transform(
        (text) =>
          new Set(
            text.split(/\s+/).flatMap((word) => [word, ...queryWords(word).map(({ terms }) => terms.join())]),
          ),
      ),
  }),
);

/** A request is short. A long message is mostly pasted, and only its ends are the person speaking. */
const END_CHARS = 300;
/** Likelier than all else that a sentence may do. */
const LEAST_PROBABILITY = 0.5;
const QUOTED = /```[\s\S]*?(```|$)|`[^`\n]*`|^>.*|"[^"\n]*"|“[^”]*”|「[^」]*」|《[^》]*》/gm;

export interface Asked {
  /** The words that name the matter, if the request has any. */
  subject: QueryWord[];
  /** It means this conversation alone. */
  justNow: boolean;
  /** The matter is in the same message. */
  itself: boolean;
}

export const matterIn = (text: string): QueryWord[] =>
  queryWords(text).filter(({ terms }) => !wording().asking.has(terms.join()));

const fits = (text: string, list: RegExp[]): boolean => list.some((pattern) => pattern.test(text));

export function askedIn(message: string, inProject = false): Asked | undefined {
  const { never, always, cues, of_memory, subject, just_now, this_one } = wording();
  const own = message.replace(QUOTED, ' ');
  const text = own.length > 2 * END_CHARS ? `${own.slice(0, END_CHARS)}\n${own.slice(-END_CHARS)}` : own;
  const sentences = text.split(/[.!?。！？\n]+/).map((sentence) => ({
    sentence,
    parts: sentence.split(/[,;:，；：…—]+|\s-\s/).map((clause) => clause.trim()),
  }));
  const clauses = sentences.flatMap(({ parts }) => parts);
  const asking = sentences.flatMap(({ sentence, parts }) => {
    const cued = parts.filter(
      (clause) => !fits(clause, never) && (fits(clause, cues) || fits(clause, always)),
    );
    const plain = cued.filter((clause) => fits(clause, always));
    if (plain.length > 0 || cued.length === 0) return plain;
    return (new Reading(sentence).act.forget ?? 0) > LEAST_PROBABILITY ? cued : [];
  });
  const request = asking.join('\n');
  if (asking.length === 0 || (inProject && !fits(request, of_memory))) return undefined;
  const named = asking.flatMap((clause) =>
    subject.map((pattern) => matterIn(pattern.exec(clause)?.[1] ?? '')),
  );
  const rest = clauses.filter((clause) => !asking.includes(clause)).join('\n');
  return {
    subject: named.find((words) => words.length > 0) ?? [],
    justNow: fits(request, just_now),
    itself: fits(request, this_one) && !fits(request, just_now) && matterIn(rest).length >= 2,
  };
}
