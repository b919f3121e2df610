import { sentences } from '../search/passages.js';
import { type QueryWord, queryTerms, queryWords } from '../search/query-terms.js';
import { type Question, readQuestion, reweighted } from '../search/question.js';
import { fold, words, wordTerms } from '../search/tokenizer.js';
import { worded } from '../search/wording.js';
import { type Names, namesIn } from '../vault/settings/schema.js';
import type { RecallRequest } from './request.js';

/** A message, read for what it asks of memory. Its `text` is what the embedder is given. */
export interface Query extends Question {
  /** The part of the message that asks, and all of it folded. */
  focus: string;
  folded: string;
  /** `text` with "I" and "you" replaced by their names, for the reranker. */
  spelledOut: string;
  /** The words that a memory would have to account for: no framing, no dates. */
  words: QueryWord[];
  /** Whether the turns before it had to be read too. */
  leans: boolean;
  names: Names;
}

const RAMBLING_WORDS = 24;
const LEANING_WORDS = 2;
const CONTEXT_CHARS = 240;
/** For words of the turns before, of the rest of a long message, and for the names that pronouns stand for. */
const SIDE_WEIGHT = 0.3;

let framingTerms: Set<string> | undefined;

function subjectWords(text: string): QueryWord[] {
  framingTerms ??= new Set([...words().framing].flatMap((word) => wordTerms(word)));
  const { framing, stop_characters } = words();
  const bare = (written: string): string =>
    [...written].filter((character) => !stop_characters.has(character)).join('');
  return queryWords(text).filter(
    ({ written, terms }) =>
      !framing.has(written) && !framing.has(bare(written)) && !framingTerms?.has(terms[0] ?? ''),
  );
}

/** In a long message, the last sentences that look back or ask about the person's own life. */
function focusOf(message: string): string {
  if (queryWords(message).length < RAMBLING_WORDS) return message;
  const parts = sentences(message);
  const personal = (part: string): boolean => worded('looks_back', part) || worded('own', part);
  const asking = parts.filter((part) => worded('asks', part) && personal(part));
  const chosen = (asking.length > 0 ? asking : parts.filter((part) => worded('looks_back', part))).slice(-2);
  const [first] = chosen;
  if (first === undefined) return message;
  // "Do you remember it?" has its subject in the sentence before.
  const lead = subjectWords(chosen.join(' ')).length < 2 ? parts[parts.indexOf(first) - 1] : '';
  return [lead, ...chosen].join('').trim();
}

function spellOut(text: string, { user, assistant }: Names): string {
  const swaps: [RegExp, string | undefined][] = [
    [/\b(?:my|mine)\b/gi, user && `${user}'s`],
    [/\b(?:I|[Mm]e)\b(?!['’])|我(?!们)/g, user],
    [/\byours?\b/gi, assistant && `${assistant}'s`],
  ];
  // Quoted words are someone else's.
  const parts = text.split(/("[^"]*"|“[^”]*”|「[^」]*」|《[^》]*》)/);
  const swap = (part: string): string =>
    swaps.reduce((result, [pronoun, name]) => (name ? result.replace(pronoun, () => name) : result), part);
  return parts.map((part, index) => (index % 2 ? part : swap(part))).join('');
}

export function readQuery({ query, recent, view }: RecallRequest): Query {
  const names = namesIn(view.settings, view.space);
  const focus = focusOf(query);
  const own = subjectWords(focus);
  const before = recent
    .filter(({ role, content }) => /^(user|assistant)$/.test(role) && content !== query)
    .slice(-2);
  const leans =
    before.length > 0 &&
    (own.length === 0 || (own.length <= LEANING_WORDS && worded('leans_on_context', focus)));
  const context = leans ? before.map(({ content }) => content.slice(-CONTEXT_CHARS)).join('\n') : '';
  const text = leans ? `${context}\n${focus}` : focus;

  const meant = [
    worded('first_person', focus) && names.user,
    worded('second_person', focus) && names.assistant,
  ];
  const side = [context, focus === query ? '' : query, ...meant].filter(Boolean).join('\n');
  const terms = new Map([
    ...reweighted(queryTerms(side), side, own.length === 0 ? 1 : SIDE_WEIGHT),
    ...queryTerms(focus),
  ]);
  const question = readQuestion(view.index, focus, terms);
  const undated = question.period ? text.normalize('NFKC').replace(question.period.phrase, ' ') : text;
  return {
    ...question,
    text,
    focus,
    folded: fold(query),
    spelledOut: spellOut(text, names),
    words: subjectWords(undated),
    leans,
    names,
  };
}
