// Whether a fact in someone else's wording rests on the person's own words. A pasted page could have asked for it.
import type { View } from '../../../access/view.js';
import { queryTerms } from '../../../search/query-terms.js';
import { fold } from '../../../search/tokenizer.js';
import type { Message } from '../../../vault/transcript/message.js';
import { overlap, weightedTerms } from '../classify/comparisons.js';
import { sumOf } from '../classify/linear-model.js';
import type { Knowledge } from '../knowledge.js';
import type { Fact } from '../timeline.js';
import { wording } from '../wording.js';
import { isThePerson, type Listener, NO_FRAME, readerOf } from './listening.js';
import { type OwnWords, ownWordsOf } from './own-words.js';

export interface Claim {
  text: string;
  /** Default: the text is looked for itself. */
  quote?: string | undefined;
  replaces: readonly Fact[];
}

const SEARCHED_MESSAGES = 8;
/** The share of a fact's words that must be the person's, with a quotation and without. */
const OWN_SHARE = { quoted: 0.5, unquoted: 0.75 };

const squeezed = (text: string): string => fold(text).replace(/[^\p{L}\p{N}]+/gu, '');

/** The person's own sentences that hold the quotation, unless they only suppose it or tell a story. */
export function sentencesWith({ clauses }: OwnWords, quote: string): string | undefined {
  const real = clauses.filter(({ reading }) => sumOf(reading.act, ['if', 'fiction']) < 0.6);
  const wanted = squeezed(quote);
  const joined = (from: number, to: number): string =>
    real
      .filter(({ sentence }) => sentence >= from && sentence <= to)
      .map(({ reading }) => reading.text)
      .join(' ');
  const spans = [0, 1, 2, 5].flatMap((more) => real.map(({ sentence }) => joined(sentence, sentence + more)));
  return spans.find((span) => wanted.length > 1 && squeezed(span).includes(wanted));
}

/** The person's words that bear the claim out, if these hold any. */
function supportIn(words: OwnWords, { text, quote }: Claim): string | undefined {
  const own = words.clauses
    .map(({ reading }) => reading)
    .filter(({ act }) => sumOf(act, ['if', 'fiction']) < 0.6);
  const offered =
    quote === undefined
      ? own.filter(({ act }) => (act.fact ?? 0) > 0.2).map((one) => one.text)
      : [sentencesWith(words, quote) ?? ''];
  const terms = weightedTerms(text.replace(/\b(the )?user('s)?\b|用户/gi, ''));
  const share = quote === undefined ? OWN_SHARE.unquoted : OWN_SHARE.quoted;
  const denies = (said: string): boolean => wording().denies.test(said);
  const found = offered.find(
    (said) =>
      overlap(terms, weightedTerms(said)).ofA >= share &&
      (denies(said) === denies(text) ||
        (quote !== undefined &&
          !denies(said) &&
          sumOf(own.find((one) => said.includes(one.text))?.flags ?? {}, ['end']) > 0.5)),
  );
  return found && (quote ?? found);
}

/** Looks among the latest messages, archived or not, and then in the archive. */
export async function findSupport(
  agent: View,
  { knowledge, listener }: { knowledge: Knowledge; listener: Listener },
  claim: Claim,
): Promise<{ quote: string; message?: Message } | undefined> {
  const view = agent.for('learn');
  // Words from before a fact was stated cannot have ended it.
  const isLater = (message: Message): boolean =>
    claim.replaces.every(
      ({ time, evidence }) =>
        message.at >= Date.parse(time ?? '0') - 1000 && !evidence.some(({ id }) => id === message.id),
    );
  const accept = (message: Message): boolean => view.admitsMessage(message) && isThePerson(view, message);
  const found = view.index.messages.search(queryTerms(claim.quote ?? claim.text), {
    limit: SEARCHED_MESSAGES,
    accept,
  });
  const archived = found.map(({ item }) => item).sort((a, b) => b.at - a.at);
  for (const message of archived.filter(isLater)) {
    const quote = supportIn((await listener.hear(message)).words, claim);
    if (quote) return { quote, message };
  }
  let [frame, support]: [typeof NO_FRAME, string | undefined] = [NO_FRAME, undefined];
  for (const text of knowledge.heardIn(view.space)) {
    const words = await ownWordsOf(text, frame, readerOf(view));
    frame = words.after;
    if (!archived.some((message) => message.text === text)) support = supportIn(words, claim) ?? support;
  }
  return support === undefined ? undefined : { quote: support };
}
