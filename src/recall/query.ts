import { topicsAround } from '../search/classifiers/affinity.js';
import { sentences } from '../search/passages.js';
import { queryWords } from '../search/query-terms.js';
import { type Question, readQuestion, reweighted, weighedTerms } from '../search/question.js';
import { fold, tokenize } from '../search/tokenizer.js';
import { topicsOf } from '../search/topics.js';
import { constant } from '../search/weights.js';
import { matchWords, type Subject, subjectsIn, subjectWords, weightOf } from '../search/word-match.js';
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
  /** The words of the turns before it, if it cannot be understood without them. */
  context: Subject[];
  names: Names;
}

const RAMBLING_WORDS = 24;
const LEANING_WORDS = 2;
const CONTEXT_CHARS = 240;
const END_CHARS = 600;
const SHARED_TOPIC = 0.3;
/** About one word of middling rarity. */
const SHARED_WORDS = 0.3;

/** What is pasted stands in the middle of a message, and weighing each of its words would hold up the reply. */
const endsOf = (text: string): string =>
  text.length > 2 * END_CHARS
    ? `${text.slice(0, END_CHARS)}\n${text.slice(-END_CHARS)}`.toWellFormed()
    : text;

/** In a long message, the last sentences that look back or ask about the person's own life. */
function focusOf(message: string): string {
  if (queryWords(endsOf(message)).length < RAMBLING_WORDS) return message;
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

/** A short message leans on the turns before it if it points at them, or says little and nothing of the person. */
function leans(focus: string, own: readonly Subject[]): boolean {
  if (own.length === 0) return true;
  if (own.length > LEANING_WORDS) return false;
  return (
    worded('leans_on_context', focus) ||
    (weightOf(own) < constant('leaning_weight') && !worded('first_person', focus))
  );
}

/** For a follow-up that says next to nothing itself, whether a text shares a word or a topic with the talk before it. */
export function threadOf({ context, words, text, focus }: Query): ((other: string) => boolean) | undefined {
  if (context.length === 0 || weightOf(words) >= constant('leaning_weight')) return undefined;
  const topics = topicsOf(text.slice(0, -focus.length));
  return (other) => {
    const terms = new Set(tokenize(other));
    const nearness = [...topicsOf(other)].reduce(
      (sum, [topic, weight]) => sum + weight * (topics.get(topic) ?? 0),
      0,
    );
    return (
      nearness >= SHARED_TOPIC || matchWords(context, (term) => terms.has(term)).surprise >= SHARED_WORDS
    );
  };
}

export function readQuery({ query, recent, view }: RecallRequest): Query {
  const names = namesIn(view.settings, view.space);
  const [focus, ends] = [endsOf(focusOf(query)), endsOf(query)];
  const question = readQuestion(view.index, focus);
  const before = recent
    .filter(({ role, content }) => /^(user|assistant)$/.test(role) && content !== query)
    .slice(-2);
  const earlier = leans(focus, question.words)
    ? before.map(({ content }) => content.slice(-CONTEXT_CHARS)).join('\n')
    : '';
  const text = earlier ? `${earlier}\n${focus}` : focus;
  const context = subjectsIn(view.index, earlier).filter(
    ({ written }) => !question.words.some((word) => word.written === written),
  );

  const meant = [
    worded('first_person', focus) && names.user,
    worded('second_person', focus) && names.assistant,
  ];
  const side = [focus === ends ? '' : ends, ...meant].filter(Boolean).join('\n');
  const terms = new Map([
    ...reweighted(weighedTerms(side, []), side, question.words.length === 0 ? 1 : constant('side_term')),
    ...weighedTerms(earlier, context),
    ...question.terms,
  ]);
  return {
    ...question,
    terms,
    topics: earlier ? topicsAround(text) : question.topics,
    text,
    focus,
    folded: fold(query),
    spelledOut: spellOut(text, names),
    context,
    names,
  };
}
