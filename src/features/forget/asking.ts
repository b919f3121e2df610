// Whether a message asks, in plain words, for something to be forgotten.
import { z } from 'zod';
import { likeliest } from '../../search/classifiers/model.js';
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
    next: patterns,
    chat: patterns,
    recent: patterns,
    carries_on: patterns,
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

const TELLS_A_FACT = 0.7;
const QUOTED = /```[\s\S]*?(```|$)|`[^`\n]*`|^>.*|"[^"\n]*"|“[^”]*”|「[^」]*」|《[^》]*》/gm;

export interface Asked {
  /** What names the matter, or nothing. */
  subject: string;
  /** It means this conversation alone. */
  justNow: boolean;
  /** Without a subject: the last matter, all recent ones, the whole chat, the request's own message, or the next. */
  reach: 'last' | 'recent' | 'chat' | 'itself' | 'next';
}

export const matterIn = (text: string): QueryWord[] =>
  queryWords(text).filter(({ terms, written }) => {
    const { asking } = wording();
    // The dictionary may take two words of asking for one.
    return !asking.has(terms.join()) && ![...written].every((character) => asking.has(character));
  });

const fits = (text: string, list: RegExp[]): boolean => list.some((pattern) => pattern.test(text));

/** Whether a message leans on the one before it. */
export const carriesOn = (text: string): boolean => fits(text.trim(), wording().carries_on);

/** `before` and `after` are the message's other clauses. */
function reachOf(request: string, before: string[], after: string[]): Asked['reach'] {
  const { just_now, this_one, next, chat, recent } = wording();
  const hasMatter = matterIn([...before, ...after].join('\n')).length >= 2;
  if (fits(request, next)) return matterIn(after.join('\n')).length >= 2 ? 'itself' : 'next';
  if (fits(request, chat)) return 'chat';
  if (fits(request, recent)) return 'recent';
  if (fits(request, just_now)) return 'last';
  const tells = (clause: string): boolean =>
    !carriesOn(clause) && (new Reading(clause).act.fact ?? 0) > TELLS_A_FACT;
  return hasMatter && (fits(request, this_one) || before.some(tells)) ? 'itself' : 'last';
}

export function askedIn(message: string, inProject = false): Asked | undefined {
  const { never, always, cues, of_memory, subject, just_now } = wording();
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
    return likeliest(new Reading(sentence).act) === 'forget' ? cued : [];
  });
  const request = asking.join('\n');
  if (asking.length === 0 || (inProject && !fits(request, of_memory))) return undefined;
  const named = asking.flatMap((clause) => subject.map((pattern) => pattern.exec(clause)?.[1] ?? ''));
  const first = clauses.indexOf(asking[0] ?? '');
  const after = clauses.slice(first).filter((clause) => !asking.includes(clause));
  return {
    subject: named.find((words) => matterIn(words).length > 0) ?? '',
    justNow: fits(request, just_now),
    reach: reachOf(request, clauses.slice(0, first), after),
  };
}
