// Whether a fact in someone else's wording rests on the person's own words. A pasted page could have asked for it.
import type { View } from '../../../access/view.js';
import { sumOf } from '../../../search/classifiers/model.js';
import { Reading } from '../../../search/classifiers/reading.js';
import { queryTerms } from '../../../search/query-terms.js';
import { fold } from '../../../search/tokenizer.js';
import type { Message } from '../../../vault/transcript/message.js';
import { ASPECTS_OF } from '../classify/aspects.js';
import { overlap, statementOf, weightedTerms } from '../classify/comparisons.js';
import type { Knowledge, Understood } from '../knowledge.js';
import { isUser, namesOf, subjectOf } from '../people.js';
import type { Fact } from '../timeline.js';
import { wording } from '../wording.js';
import { isAllergy, touchesAll } from './changes.js';
import { isOverruled } from './keyless.js';
import type { Learner } from './learner.js';
import { isThePerson, NO_FRAME, readerOf } from './listening.js';
import { type OwnWords, ownWordsOf } from './own-words.js';

export interface Claim {
  text: string;
  /** Default: the text is looked for itself. */
  quote?: string | undefined;
  about?: string | undefined;
  replaces: readonly Fact[];
}

const SEARCHED_MESSAGES = 8;
/** The share of a fact's words that must be the person's, with a quotation and without. */
const OWN_SHARE = { quoted: 0.5, unquoted: 0.75 };

const ADDRESS = /[\w@-]+(?:\.[a-z][\w-]+)+(?:\/[^\s,)]*\w)?/gi;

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

/** Whether the words are about the fact at all. An allergy must be denied or put right, each thing in it. */
function canEnd(known: Understood, said: string): boolean {
  const reading = new Reading(said);
  const news = statementOf(reading);
  if (isAllergy(known))
    return (
      touchesAll(known, news) && (wording().denies.test(said) || sumOf(news.flags, ['end', 'fix']) > 0.5)
    );
  return (
    sumOf(reading.aspects, ASPECTS_OF[known.topic]) > 0.2 || overlap(known.terms, news.terms).shared > 0.4
  );
}

/** Whether what the claim brings besides its wording comes from the words too: a subject, an address, an end. */
function addsNothing(
  view: View,
  knowledge: Knowledge,
  { text, about = '', replaces }: Claim,
  said: string,
): boolean {
  const isSaid = (part: string): boolean => squeezed(said).includes(squeezed(part));
  const isKnown = (name: string): boolean =>
    isUser(view, name) ||
    view.list('person').some((person) => namesOf(person).some((own) => fold(own) === fold(name))) ||
    replaces.some((fact) => subjectOf(view, fact) === name);
  return (
    (isSaid(about) || isKnown(about)) &&
    (text.match(ADDRESS) ?? []).every(isSaid) &&
    replaces.every((fact) => canEnd(knowledge.understand(fact), said))
  );
}

/** The person's words that bear the claim out, if these hold any. */
function supportIn(view: View, knowledge: Knowledge, words: OwnWords, claim: Claim): string | undefined {
  const { text, quote } = claim;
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
          sumOf(own.find((one) => said.includes(one.text))?.flags ?? {}, ['end']) > 0.5)) &&
      addsNothing(view, knowledge, claim, said),
  );
  return found && (quote ?? found);
}

/** Looks among the latest messages, archived or not, and then in the archive. */
export async function findSupport(
  agent: View,
  { knowledge, learner }: { knowledge: Knowledge; learner: Learner },
  claim: Claim,
): Promise<{ quote: string; message?: Message } | undefined> {
  const view = agent.for('learn');
  // Words from before a fact was stated cannot have ended it.
  const isLater = (message: Message): boolean =>
    claim.replaces.every(
      ({ time, evidence }) =>
        message.at >= Date.parse(time ?? '0') - 1000 && !evidence.some(({ id }) => id === message.id),
    );
  // Those that are out of use are found too, so that their words do not count as just heard.
  const accept = (message: Message): boolean => view.covers(message.head) && isThePerson(view, message);
  const counts = (message: Message): boolean =>
    view.admitsMessage(message) && isLater(message) && !isOverruled(view, learner.ledger, message);
  const found = view.index.messages.search(queryTerms(claim.quote ?? claim.text), {
    limit: SEARCHED_MESSAGES,
    accept,
  });
  const archived = found.map(({ item }) => item).sort((a, b) => b.at - a.at);
  for (const message of archived.filter(counts)) {
    const quote = supportIn(view, knowledge, (await learner.listener.hear(message)).words, claim);
    if (quote) return { quote, message };
  }
  let [frame, support]: [typeof NO_FRAME, string | undefined] = [NO_FRAME, undefined];
  for (const text of knowledge.heardIn(view.space)) {
    const words = await ownWordsOf(text, frame, readerOf(view));
    frame = words.after;
    if (!archived.some((message) => message.text === text))
      support = supportIn(view, knowledge, words, claim) ?? support;
  }
  return support === undefined ? undefined : { quote: support };
}
