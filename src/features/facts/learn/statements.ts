// From a message's own words to the lasting statements among them, each understandable alone.

import { oneLine } from '../../../base/text.js';
import { meanOf, type Scores, sumOf } from '../../../search/classifiers/model.js';
import { isHan, tokensOf } from '../../../search/classifiers/ngrams.js';
import type { Reading } from '../../../search/classifiers/reading.js';
import { fold, mentions } from '../../../search/tokenizer.js';
import { reversalsIn } from '../../records/index.js';
import { ASPECTS_OF } from '../classify/aspects.js';
import { lastingChance } from '../classify/lasting.js';
import { TOPICS } from '../kinds.js';
import { inTheirWords, introduced, type Mention, nameOpening, namesOf, type Person } from '../people.js';
import { withoutLeadIn, wording } from '../wording.js';
import { ADDRESSES, sharedTopic } from './clauses.js';
import type { Clause, OwnWords, Reader } from './own-words.js';

export interface Said {
  text: string;
  /** As it was typed, when a name has been put back. */
  quote: string | undefined;
  aspects: Scores;
  flags: Scores;
  displaces: number;
  vector: Float32Array | undefined;
  about: Mention | undefined;
  confidential: boolean;
}

/** The clauses of one statement. Its cores state a fact, and the others only give them their context. */
interface Group {
  clauses: Clause[];
  cores: Reading[];
  referent: Mention | undefined;
}

/** The chance of being a lasting fact that a clause needs. To miss what protects the person, or a change, costs more. */
const SURE = {
  usually: 0.55,
  stated: 0.3,
  wish: 0.1,
  weighty: 0.3,
  remembered: 0.3,
};
const PROTECTIVE = ['allergy', 'medicine', 'diet'];
/** Up to this length, a statement takes in the clauses around it. */
const WITH_CONTEXT_CHARS = { spaced: 150, chinese: 50 };
const MAX_FACT_CHARS = 300;
const OF_OTHERS = [...ASPECTS_OF.people, ...ASPECTS_OF.pets];

/** Everyone whom the text speaks of, in its order, with the names of those who are known. */
export function mentionsIn(text: string, people: readonly Person[]): Mention[] {
  const folded = fold(text);
  const called = introduced(text);
  const named = people
    .filter((person) => namesOf(person).some((name) => mentions(folded, name)))
    .map(({ title, fields }): Mention => ({ name: title, relation: fields.relation }))
    .filter(({ name }) => !called.some((other) => fold(other.name ?? '') === fold(name ?? '')));
  const place = ({ name, relation }: Mention): number => folded.indexOf(fold(name ?? relation ?? ''));
  return [...called, ...named].sort((a, b) => place(a) - place(b));
}

/** Whom a later "he" or "she" is likely to mean. */
export function referentIn(text: string, people: readonly Person[]): Mention | undefined {
  const mentioned = mentionsIn(text, people);
  const name = nameOpening(text);
  return mentioned.find((one) => one.name) ?? (name ? { name } : mentioned[0]);
}

/** `undefined` when it begins with a pronoun for someone unknown. */
function withName(text: string, referent: Mention | undefined): string | undefined {
  const match = wording().pronoun.exec(text);
  if (!match) return text;
  const relation = referent?.relation && `${isHan(text) ? '我' : 'My '}${referent.relation}`;
  const name = referent?.name ?? relation;
  const rest = text
    .slice(match[0].length)
    .replace(/^['’]?s(?= (?:my|our|an?|the)\b)/, ' is')
    .replace(/^s\b/, "'s");
  return name && `${name}${match.groups?.owner ? "'s" : ''}${rest}`;
}

export const textOf = (clauses: readonly Clause[]): string =>
  oneLine(withoutLeadIn(clauses.map(({ reading }) => reading.text).join(' '))).replace(
    /(?<=[，。！？；：]) /g,
    '',
  );

const topicChance = ({ aspects }: Reading): number =>
  Math.max(...TOPICS.map((topic) => sumOf(aspects, ASPECTS_OF[topic])));

function states(reading: Reading, remembered: boolean, referent: Mention | undefined): boolean {
  const { text, act, aspects, displaces } = reading;
  if (remembered) return sumOf(act, ['fact', 'passing', 'world']) > SURE.remembered;
  // "She is vegan" could be said of a stranger, were it not for the message before.
  const ofTheirs = referent !== undefined && wording().pronoun.test(withoutLeadIn(text));
  const style = sumOf(aspects, ASPECTS_OF.style);
  // "Can you keep answers shorter?" has the form of a request, and one for this answer alone says so.
  if (style > 0.9 && (act.fact ?? 0) > SURE.wish && !wording().this_once.test(text)) return true;
  const weighs =
    ofTheirs ||
    wording().allergy.test(text) ||
    displaces > 0.7 ||
    Math.max(sumOf(aspects, PROTECTIVE), style) > 0.9 ||
    reversalsIn(text).length > 0;
  return weighs
    ? lastingChance(reading) > SURE.weighty
    : lastingChance(reading) > SURE.usually && (act.fact ?? 0) > SURE.stated;
}

/** "Drop Redis" is a request, and tells what is given up. */
const tells = ({ act, text }: Reading): boolean =>
  (sumOf(act, [...ADDRESSES, 'chat', 'if']) < 0.6 && !wording().supposes.test(text)) ||
  reversalsIn(text).length > 0;

/** Two facts stay apart when they are plainly on different subjects, so that ending one does not end the other. */
function belongs(
  group: Group,
  { reading, sentence }: Clause,
  isCore: boolean,
  referent: Mention | undefined,
): boolean {
  const [last, core] = [group.clauses.at(-1), group.cores.at(-1)];
  const text = withoutLeadIn(reading.text);
  const length = textOf(group.clauses).length + text.length;
  if (!last || length > MAX_FACT_CHARS) return false;
  const isShort = length <= (isHan(text) ? WITH_CONTEXT_CHARS.chinese : WITH_CONTEXT_CHARS.spaced);
  const sameSentence = last.sentence === sentence;
  // "What is on in Tulsa, I live here" needs its question, and a standing wish its request.
  if (isCore && !core && sameSentence && isShort && wording().points_back.test(text)) return true;
  if (core && sameSentence && (core.aspects.wish ?? 0) > 0.4 && !isCore)
    return isShort && group.clauses.length === 1;
  if (!(isCore || tells(reading)) || !(core || tells(last.reading))) return false;
  if (wording().leans_back.test(text) || /[:：]$/.test(last.reading.text)) return true;
  const isFragment = tokensOf(text).length <= (isHan(text) ? 6 : 4) && (reading.aspects.plan ?? 0) > 0.5;
  if (!core || !isCore || isFragment) return isShort;
  // Without a name to put back, a pronoun needs the clause before it.
  if (wording().pronoun.test(text) && (!sameSentence || !referent))
    return isShort && (!referent || sharedTopic(core, reading) > 0.3);
  return sharedTopic(core, reading) > (sameSentence || (core.flags.rule ?? 0) > 0.6 ? 0.2 : 0.4)
    ? isShort || sameSentence
    : isShort && Math.min(topicChance(core), topicChance(reading)) < 0.5;
}

/** `referent` is whom the messages before spoke of last. */
function groupsIn(
  { clauses, remembered }: OwnWords,
  people: readonly Person[],
  referent: Mention | undefined,
): Group[] {
  const groups: Group[] = [];
  let [spokenOf, supposing] = [referent, false];
  for (const clause of clauses) {
    const { reading } = clause;
    supposing ||=
      (reading.act.if ?? 0) > 0.7 ||
      (wording().supposes.test(reading.text) && sumOf(reading.aspects, ASPECTS_OF.style) < 0.5);
    const isCore =
      states(reading, remembered, spokenOf) && !(supposing && wording().would.test(reading.text));
    const open = groups.at(-1);
    const group =
      open && belongs(open, clause, isCore, spokenOf) ? open : { clauses: [], cores: [], referent: spokenOf };
    if (group !== open) groups.push(group);
    group.clauses.push(clause);
    if (isCore) group.cores.push(reading);
    spokenOf = referentIn(reading.text, people) ?? spokenOf;
  }
  return groups.filter(({ cores }) => cores.length > 0);
}

export const isConfidential = (clauses: readonly Clause[]): boolean =>
  clauses.some(({ reading }) => wording().confidence.test(reading.text) || (reading.flags.secret ?? 0) > 0.6);

export async function statementsIn(
  words: OwnWords,
  people: readonly Person[],
  referent: Mention | undefined,
  read: Reader,
): Promise<Said[]> {
  const confidential = isConfidential(words.clauses);
  const said: Said[] = [];
  for (const { clauses, cores, referent: before } of groupsIn(words, people, referent)) {
    const quote = textOf(clauses);
    const text = withName(quote, before) ?? (wording().first_person.test(quote) ? quote : undefined);
    if (!text) continue;
    const [whole] = clauses.length > 1 || text !== quote ? await read([text]) : cores;
    if (!whole) continue;
    const [core = whole] = text === quote ? cores.toSorted((a, b) => topicChance(b) - topicChance(a)) : [];
    const [aspects, flags] = [meanOf([whole.aspects, core.aspects]), meanOf([whole.flags, core.flags])];
    if (words.long && !words.remembered && sumOf(aspects, ASPECTS_OF.style) > 0.3) continue;
    const mentioned = mentionsIn(text, people);
    const first =
      text === quote || !before
        ? (mentioned[0] ?? ((flags.other ?? 0) > 0.5 ? referentIn(text, people) : undefined))
        : before;
    const ofOthers =
      text !== quote ||
      (first !== undefined && inTheirWords(text, first.name) !== undefined) ||
      (flags.other ?? 0) > 0.5 ||
      sumOf(aspects, [...OF_OTHERS, 'workplace']) > 0.5;
    said.push({
      text,
      quote: text === quote ? undefined : quote,
      aspects,
      flags,
      displaces: whole.displaces,
      vector: whole.vector,
      about: ofOthers ? first : undefined,
      confidential,
    });
  }
  return said;
}
