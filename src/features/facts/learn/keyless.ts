// Learning with no key: the person's own statements become facts, in their own words.
import type { View } from '../../../access/view.js';
import { likeliest, type Scores, sumOf } from '../../../search/classifiers/model.js';
import { sentences } from '../../../search/passages.js';
import { dayOf } from '../../../vault/dates.js';
import { derivedId } from '../../../vault/ids.js';
import { isKind, type VaultRecord } from '../../../vault/record.js';
import type { Message } from '../../../vault/transcript/message.js';
import { plainText, plainTextOf, rebind, reversalsIn } from '../../records/index.js';
import { topicOf } from '../classify/aspects.js';
import { statementOf } from '../classify/comparisons.js';
import { comingDays, dayOfChange } from '../dates.js';
import type { Knowledge } from '../knowledge.js';
import { type Fact, startOf } from '../timeline.js';
import { wording } from '../wording.js';
import { writeFact } from '../write-fact.js';
import { standingOf } from './changes.js';
import type { Ledger } from './ledger.js';
import { type Heard, NO_FRAME, readerOf } from './listening.js';
import { ownWordsOf } from './own-words.js';
import { type Said, statementsIn } from './statements.js';

/** Where statements were made: in a message, or in something that the person asked to have remembered. */
interface Origin {
  id: string;
  time: string;
  message?: Message;
  record?: VaultRecord;
}

const KEPT_EVIDENCE = 5;
/** What a person tells a coding agent about these is true of them everywhere. The rest is said of the project. */
export const PERSONAL = [
  'name',
  'city',
  'allergy',
  'condition',
  'medicine',
  'diet',
  'partner',
  'child',
  'family',
  'pet',
];

export const learnsIn = ({ settings }: View, space: string): boolean =>
  settings.spaces[space]?.learn_facts ?? settings.facts.learn;

/** Learnt from the message without a key, and still in the words from which its id was derived. */
export function isDraftOf({ id, fields: { quote, source }, body }: Fact, message: Message): boolean {
  const text = body.trim();
  const afterName = quote?.replace(wording().pronoun, '').replace(/^s\b/, '') ?? '';
  return (
    !source && id === derivedId('fact', message.id, plainText(quote ?? text)) && text.endsWith(afterName)
  );
}

/** Whether the person has removed, reworded or ended something that was learnt from the message. */
export function isOverruled(view: View, ledger: Ledger, message: Message): boolean {
  const upkeep = view.for('upkeep');
  const isAltered = (record: VaultRecord): boolean =>
    isKind(record, 'fact') &&
    (record.status === 'deleted' ||
      Boolean(record.fields.until && !record.fields.due) ||
      (!record.fields.source && record.evidence[0]?.id === message.id && !isDraftOf(record, message)));
  return (
    ledger.factsOf(message.id).some((id) => !upkeep.get(id)) || upkeep.citing(message.id).some(isAltered)
  );
}

async function keep(
  place: View,
  knowledge: Knowledge,
  origin: Origin,
  said: Said,
  siblings: Fact[],
): Promise<void> {
  const { flags, displaces, vector, text } = said;
  const day = dayOf(origin.time, place.settings.time_zone);
  const planned = (said.aspects.plan ?? 0) > 0.1 ? comingDays(text, day) : undefined;
  // A plan lapses with its day. A job that begins on a day does not, so a second reading that is likely prevails.
  const lasting = Math.max(...Object.values({ ...said.aspects, plan: 0 }));
  const isPlan =
    planned !== undefined && planned.from > day && lasting < Math.max(0.3, 1.3 * (said.aspects.plan ?? 0));
  const aspects: Scores = isPlan ? { plan: 1 } : said.aspects;
  const lapses = (aspects.plan ?? 0) > 0.6;
  const personal = sumOf(aspects, PERSONAL) > 0.6 || (aspects.format ?? 0) > 0.8;
  const view = personal ? place.inProject({}) : place;
  const read = likeliest(aspects);
  const decides = view.project !== undefined && !['format', 'wish', 'plan'].includes(read);
  const aspect = decides ? 'decision' : read === 'decision' ? 'tech' : read;
  const statement = statementOf({ text, aspects, flags, displaces, vector });
  const sentence = sentences(origin.message?.text ?? '').find((one) => one.includes(said.quote ?? text));
  const reversals = decides ? reversalsIn(sentence ?? text) : [];
  const news = {
    ...statement,
    reversals,

    about: said.about,
    at: Date.parse(origin.time),
    day,
  };
  const { repeats, replaces, replacedBy } = standingOf(view, knowledge, news, siblings);
  const { message } = origin;
  if (repeats) {
    // A fact with no evidence and no quote was written by hand, and stays as it is.
    const isLearnt =
      repeats.evidence.length > 0 &&
      repeats.evidence.length < KEPT_EVIDENCE &&
      message?.text.includes(said.quote ?? text);
    const untouched = repeats.evidence.some(({ id = '' }) =>
      view.message(id)?.text.includes(repeats.fields.quote ?? repeats.body),
    );
    if (message && isLearnt && untouched) await rebind(view, repeats, { add: [message] });
    return;
  }
  const id = derivedId('fact', origin.id, plainText(said.quote ?? text));
  const pending = view.settings.facts.approve && !origin.record;
  const isAlike = (fact: Fact): boolean =>
    fact.id !== id && view.owns(fact) && plainTextOf(fact) === plainText(text);
  if (view.vault.forgotten.has(id) || (pending && view.list('fact', { statuses: ['pending'] }).some(isAlike)))
    return;

  const starts = [dayOfChange(text, day), ...replaces.flatMap((older) => startOf(older) ?? [])];
  const since = starts
    .filter((start) => start <= day)
    .sort()
    .at(-1);
  const fact = await writeFact(view, {
    id,
    text,
    quote: said.quote,
    topic: topicOf(aspect),
    aspect,
    about: said.about,
    date: origin.time,
    since,
    until: lapses ? planned?.to : undefined,
    due: planned && (aspects.plan ?? 0) > 0.3 && (lapses || planned.from > day) ? planned.from : undefined,
    replaces,
    corrects: replaces.length > 0 && (flags.fix ?? 0) > 0.6,
    replacedBy,
    project: view.project,
    confidential: said.confidential,
    pending,
    evidence: message && [message],
    learntFrom: origin.record,
  });
  knowledge.understand(fact, vector);
  siblings.push(fact);
}

async function learn(
  view: View,
  knowledge: Knowledge,
  origin: Origin,
  { words, referent }: Heard,
): Promise<Fact[] | undefined> {
  const statements = await statementsIn(words, view.list('person'), referent, readerOf(view));
  const written: Fact[] = [];
  for (const said of statements) await keep(view, knowledge, origin, said, written);
  return statements.length > 0 ? written : undefined;
}

/** The facts that it gave. None if it only repeated what is known, and `undefined` if it stated nothing. */
export async function learnFromMessage(
  job: View,
  knowledge: Knowledge,
  message: Message,
  heard: Heard,
): Promise<Fact[] | undefined> {
  if (heard.words.clauses.length === 0) return undefined;
  const view = job.beside(message.head);
  // An agent may have written a fact from these words before they were archived.
  const typed = plainText(message.text);
  const quoted = knowledge.timeline.facts.filter(
    (fact) =>
      fact.fields.source &&
      fact.evidence.length === 0 &&
      fact.fields.quote &&
      view.admits(fact) &&
      typed.includes(plainText(fact.fields.quote)),
  );
  for (const fact of quoted) await rebind(view, fact, { add: [message] });
  const byOthers = view
    .for('upkeep')
    .citing(message.id)
    .filter((record) => isKind(record, 'fact'))
    .filter(({ fields }) => fields.source && fields.quote);
  const taken = byOthers.flatMap(({ fields }) => fields.quote ?? []);
  const isFree = (text: string): boolean =>
    !taken.some(
      (quote) => plainText(quote).includes(plainText(text)) || plainText(text) === plainText(quote),
    );
  const clauses = heard.words.clauses.filter(({ reading }) => isFree(reading.text));
  const written = await learn(
    view,
    knowledge,
    { id: message.id, time: message.time, message },
    { ...heard, words: { ...heard.words, clauses } },
  );
  return byOthers.length > 0 ? [...byOthers, ...(written ?? [])] : written;
}

/** For a memory that the person typed themselves. */
export async function learnFromRecord(given: View, knowledge: Knowledge, record: VaultRecord): Promise<void> {
  const view = given.for('learn').beside(record);
  if (!learnsIn(view, record.space)) return;
  const words = await ownWordsOf(record.body, NO_FRAME, readerOf(view));
  const time =
    record.time ?? (record.date === undefined || record.date === view.today() ? view.now() : record.date);
  await learn(view, knowledge, { id: record.id, time, record }, { words, referent: undefined });
}
