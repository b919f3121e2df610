// Which messages and records a request in plain words means.
import { searchMessages } from '../../access/search-messages.js';
import { searchRecords } from '../../access/search-records.js';
import type { View } from '../../access/view.js';
import { forEachPaced } from '../../base/pacing.js';
import { withTitle } from '../../search/index-texts.js';
import type { QueryWord } from '../../search/query-terms.js';
import { tokenize } from '../../search/tokenizer.js';
import type { VaultRecord } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { Reading } from '../facts/index.js';
import { type Asked, askedIn, carriesOn, matterIn } from './asking.js';
import type { Selection } from './select.js';

const MAX_MATCHES = 50;
/** How far back "that" and "all that" reach, in the person's messages. */
const LOOK_BACK = 6;
/** How far back "this chat" reaches, in all messages. */
const LONGEST_SITTING = 1000;
/** The chance that a statement is on a subject, from which it is taken to be. */
const ON_SUBJECT = 0.25;
const SURE = 0.7;

const only = (messages: Message[]): Selection => ({ records: [], messages });

function sharedWords(text: string, words: readonly QueryWord[]): number {
  const terms = new Set(tokenize(text));
  return words.filter((word) => word.terms.every((term) => terms.has(term))).length;
}

/** "My medication" means "I take lithium", with which it shares no word. */
function chanceOn(subject: Reading, text: string): number {
  const { act, aspects } = new Reading(text);
  const shared = Object.entries(subject.needs).reduce(
    (sum, [aspect, share]) => sum + share * (aspects[aspect] ?? 0),
    0,
  );
  return shared * (act.fact ?? 0);
}

/** What has all of the subject's words, or failing that, most of them. */
async function byWords(view: View, subject: string): Promise<Selection> {
  const words = matterIn(subject);
  if (words.length === 0) return only([]);
  const search = { query: words.map(({ written }) => written).join(' '), limit: MAX_MATCHES };
  const messages = await searchMessages(view, { ...search, role: 'user' });
  const hits = await searchRecords(view.for('search'), { ...search, keywordsOnly: true });
  // What was made from messages follows them.
  const records = hits
    .map(({ item }) => item)
    .filter(({ evidence, kind }) => evidence.length === 0 || kind !== 'event');
  const counts = new Map<object, number>([
    ...messages.map(
      (message) => [message, isMereRequest(message) ? 0 : sharedWords(message.text, words)] as const,
    ),
    ...records.map((record) => [record, sharedWords(withTitle(record), words)] as const),
  ]);
  const least = Math.max(Math.floor(words.length / 2) + 1, ...counts.values());
  const isAbout = (item: object): boolean => (counts.get(item) ?? 0) >= least;
  return { records: records.filter(isAbout), messages: messages.filter(isAbout) };
}

/** The one fact that is likeliest to be on the subject, with the words behind it. */
async function byMeaning(view: View, subject: string): Promise<Selection> {
  const reading = new Reading(subject);
  let best: { fact?: VaultRecord; chance: number } = { chance: ON_SUBJECT };
  await forEachPaced(matterIn(subject).length > 0 ? view.for('search').list('fact') : [], (fact) => {
    const { aspect } = fact.fields;
    const chance = aspect ? (reading.needs[aspect] ?? 0) : chanceOn(reading, fact.body);
    if (chance > best.chance) best = { fact, chance };
  });
  const records = best.fact ? [best.fact] : [];
  return { records, messages: best.fact?.evidence.flatMap(({ id = '' }) => view.message(id) ?? []) ?? [] };
}

const isEmpty = ({ records, messages }: Selection): boolean => records.length + messages.length === 0;
const isMereRequest = ({ text }: Message): boolean => (askedIn(text)?.reach ?? 'itself') !== 'itself';

export async function selectAbout(view: View, subject: string): Promise<Selection> {
  const named = await byWords(view, subject);
  return isEmpty(named) ? byMeaning(view, subject) : named;
}

/** The newest of the messages, and those just before it that were on the same matter. */
function latestMatter(earlier: readonly Message[]): Message[] {
  const matter: Message[] = [];
  for (const message of earlier) {
    const said = matter.map(({ text }) => text).join('\n');
    const words = matterIn(said).filter(({ written }) => written.length > 1);
    // A bare "yes" or "thanks" is not what "that" means, and "he is a dentist" is only its end.
    const isLinked = sharedWords(message.text, words) > 0 || carriesOn(matter.at(-1)?.text ?? '');
    if (words.length > 0 && !isLinked) break;
    matter.push(message);
  }
  return matter;
}

async function onSubject(
  view: View,
  { subject, justNow }: Asked,
  earlier: readonly Message[],
): Promise<Selection> {
  const reading = new Reading(subject);
  // Of "my old address", it is "address" that tells.
  const words = matterIn(subject).filter(
    ({ written }, at, all) => at === all.length - 1 || /^\p{Lu}/u.test(written),
  );
  const named = justNow ? only([]) : await byWords(view, subject);
  if (!isEmpty(named)) return named;
  const here = earlier.filter(
    (one) =>
      !isMereRequest(one) && (sharedWords(one.text, words) > 0 || chanceOn(reading, one.text) > ON_SUBJECT),
  );
  if (here.length > 0) return only(here);
  if (justNow) return only(latestMatter(earlier));
  // The last message may mean it in words that nothing here knows, unless it is plainly about something else.
  const { act, aspects } = new Reading(earlier[0]?.text ?? '');
  const isOther = Math.max(act.request ?? 0, ...Object.values(aspects)) > SURE;
  const known = await byMeaning(view, subject);
  return { ...known, messages: [...known.messages, ...(isOther ? [] : latestMatter(earlier))] };
}

export async function meantBy(view: View, request: Message, asked: Asked): Promise<Selection> {
  const conversation = view.conversation(request.head);
  const before = (count: number): Message[] =>
    view
      .around(request, count, 0)
      .filter(({ role, id }) => role === 'user' && id !== request.id)
      .reverse();
  const inSitting = (one: Message): boolean =>
    conversation?.sittingOf(one) === conversation?.sittingOf(request);
  const earlier = before(2 * LOOK_BACK);
  if (asked.subject) return onSubject(view.inSpace(request.head.space), asked, earlier);
  if (asked.reach === 'chat') return only(before(LONGEST_SITTING).filter(inSitting));
  if (asked.reach === 'recent') return only([...latestMatter(earlier), ...earlier.filter(inSitting)]);
  return only(asked.reach === 'last' ? latestMatter(earlier) : []);
}
