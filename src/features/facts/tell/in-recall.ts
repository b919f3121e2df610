// What facts add to a recall: lines beside the cards, and a mark on a card that is out of date.
import type { View } from '../../../access/view.js';
import { clip, compareText, oneLine } from '../../../base/text.js';
import type { Card } from '../../../recall/cards.js';
import { factsIn, type Line } from '../../../recall/lines.js';
import { threadOf } from '../../../recall/query.js';
import type { RecallExtension } from '../../../recall/recall.js';
import type { RecallRequest } from '../../../recall/request.js';
import { routeByWording } from '../../../recall/route.js';
import { sumOf } from '../../../search/classifiers/model.js';
import { tokensOf } from '../../../search/classifiers/ngrams.js';
import { agreement, Reading, usableVector } from '../../../search/classifiers/reading.js';
import { proseOf } from '../../../vault/markdown.js';
import { isKind, type VaultRecord } from '../../../vault/record.js';
import { wordsOf } from '../../records/index.js';
import { ASPECTS_OF } from '../classify/aspects.js';
import { type Knowledge, mayTell } from '../knowledge.js';
import type { Learner } from '../learn/learner.js';
import { type Fact, newestFirst, startOf, type Timeline } from '../timeline.js';
import { say } from '../wording.js';
import { daysOf, factLine, remarkLine } from './fact-line.js';
import { overruledIn } from './overruled.js';
import { relevantFacts } from './relevant.js';
import { type Matches, remarksOn } from './remarks.js';

interface Parts {
  knowledge: Knowledge;
  learner: Learner;
}

const LINES_CHARS = 900;
const REMARKS = 3;
const WHOLE_LIST = { lines: 30, chars: 1800 };
const HEADING_CHARS = 50;
const ENDS_CHARS = 400;
const FOLLOW_UP_TOKENS = 4;
/** The chance that a fact is of a kind that the message needs. */
const NEEDED = 0.05;
const WHOLE_ON_CARD_CHARS = 200;
const MARK_CHARS = 200;
const PRIVATE_TOPICS = ['people', 'pets', 'health', 'money'] as const;
const PRIVATE_SHARE = 0.4;

/** A request stands at either end of a long message, and a follow-up leans on the message before. */
function askedIn({ query, recent }: RecallRequest): string {
  const ends =
    query.length > 2 * ENDS_CHARS ? `${query.slice(0, ENDS_CHARS)}\n${query.slice(-ENDS_CHARS)}` : query;
  const prose = proseOf(ends).trim() || ends;
  const before = recent.findLast(({ role }) => role === 'user')?.content ?? '';
  const follows = tokensOf(prose).length <= FOLLOW_UP_TOKENS && /[?？呢吗]$/.test(prose);
  return (follows ? `${before.slice(-ENDS_CHARS)} ${prose}` : prose).trim().toWellFormed();
}

/** A task seldom has a word of the convention that it must follow, so a session with no briefing gets the newest. */
function untoldDecisions(view: View, knowledge: Knowledge, text: string, request: RecallRequest): Fact[] {
  if (view.project === undefined || routeByWording(text, view.settings)?.kept === false) return [];
  const decisions = knowledge
    .current()
    .filter((fact) => view.owns(fact) && fact.fields.in_profile && view.admits(fact));
  return decisions.some(({ id }) => request.excludeIds?.includes(id)) ? [] : decisions;
}

/** The day on which it stopped being so. A plan whose day has come did not. */
function endOf(view: View, timeline: Timeline, fact: Fact): string | undefined {
  const { due, until } = fact.fields;
  const tookPlace = due && until && until >= due && !timeline.successorOf(fact);
  return tookPlace || timeline.holds(fact, view.today()) ? undefined : timeline.endOf(fact);
}

interface Told extends Line {
  day: string;
}

/** As many as there is room for, newest first. `ofList` is the length of a whole list, whose rest is counted. */
function fitted(
  { settings }: View,
  wanted: readonly Told[],
  ofList: number | undefined,
  room: number,
): Line[] {
  const whole = ofList !== undefined;
  const most = whole ? WHOLE_LIST.lines : settings.facts.lines;
  const lines: Told[] = [];
  let left = Math.min(room, whole ? WHOLE_LIST.chars : LINES_CHARS) - HEADING_CHARS;
  for (const line of wanted) {
    if (line.text.length >= left || lines.length === most) continue;
    left -= line.text.length + 1;
    lines.push(line);
  }
  if (lines.length === 0) return [];
  const newest = (a: Told, b: Told): number =>
    a.fact && b.fact ? newestFirst(a.fact, b.fact) : compareText(b.day, a.day);
  const leftOut = whole ? ofList - factsIn(lines).length : 0;
  const more = leftOut > 0 ? [{ text: say(settings.language, 'more', leftOut) }] : [];
  return [{ text: say(settings.language, 'lines') }, ...lines.sort(newest), ...more];
}

/** `told` are the facts and messages that the model has already. */
async function linesFor(
  request: RecallRequest,
  { knowledge, learner }: Parts,
  matches: Matches,
  told: readonly string[],
  room: number,
): Promise<Line[]> {
  const view = request.view.for('profile');
  const { facts: settings, recall } = view.settings;
  const { timeline } = knowledge;
  const text = askedIn(request);
  if (settings.lines === 0 || timeline.facts.length === 0 || text === '') return [];
  const meaning = await view.index.meaningOf(text, recall.deadline_ms / 10);
  const reading = new Reading(text, usableVector(meaning?.index.embedder, meaning?.vector));
  const { facts, odds, whole } = relevantFacts(view, knowledge, reading, meaning);
  const known = new Set([
    ...told,
    ...overruledIn(view, knowledge),
    ...(request.excludeIds ?? []),
    ...(request.deliveredIds ?? []),
  ]);
  const inContext = request.inContext ?? (({ head }) => head.conversation === request.window);
  const isInView = ({ id, evidence }: Fact): boolean =>
    known.has(id) ||
    evidence.some(({ id = '' }) => [view.message(id)].some((message) => message && inContext(message)));
  const inThread = (!whole && matches.query && threadOf(matches.query)) || (() => true);
  // "What should I order?" needs a diet, whatever the talk was about.
  const bears = (fact: Fact): boolean => {
    const { aspect, aspects, lasting, text: said } = knowledge.understand(fact);
    return (
      inThread(said) || (lasting > 0.5 && agreement(reading.needs, aspects) > NEEDED && aspect !== 'plan')
    );
  };
  const untold = [
    ...new Set([...facts.filter(bears), ...untoldDecisions(view, knowledge, text, request)]),
  ].filter((fact) => !isInView(fact));
  const factLines = untold.slice(0, whole ? WHOLE_LIST.lines : settings.lines + 2).map(
    (fact): Told => ({
      fact,
      text: factLine(view, fact, endOf(view, timeline, fact)),
      day: startOf(fact) ?? '9',
    }),
  );
  const remarks = recall.excerpts ? await remarksOn(view, learner.ledger, reading, matches) : [];
  const lines = [...factLines];
  const isWeaker =
    (score: number) =>
    ({ fact }: Told, at: number) =>
      at > 0 && fact !== undefined && (odds.get(fact) ?? (whole ? Infinity : -Infinity)) < score;
  for (const remark of remarks
    .filter(({ message, text }) => !known.has(message.id) && inThread(text))
    .slice(0, whole ? undefined : REMARKS)) {
    const line = { message: remark.message, text: remarkLine(view, remark), day: remark.message.time };
    const before = lines.findIndex(isWeaker(remark.score));
    lines.splice(before < 0 ? lines.length : before, 0, line);
  }
  return fitted(view, lines, whole ? untold.length : undefined, room);
}

function markOn(view: View, knowledge: Knowledge, card: Card): Card {
  const { timeline } = knowledge;
  const { language } = view.settings;
  const upkeep = view.for('upkeep');
  const record = timeline.facts.length > 0 ? upkeep.get(card.id) : undefined;
  const learnt = [
    ...card.evidence.flatMap((id) => upkeep.citing(id)),
    ...(record?.kind === 'scene'
      ? timeline.facts.filter(({ fields }) => fields.learnt_from?.id === record.id)
      : []),
  ];
  const quoted = new Set<string>();
  const marks = learnt.flatMap((fact) => {
    if (!isKind(fact, 'fact') || fact.status !== 'active' || timeline.holds(fact, view.today())) return [];
    const latest = timeline.latestOf(fact);
    // A plan whose day has come is not wrong, and a model's rewording of a fact is no change.
    if (latest === fact ? daysOf(fact) : latest.evidence.some(({ id = '' }) => card.evidence.includes(id)))
      return [];
    const outdated = say(language, 'outdated', timeline.endOf(fact) ?? startOf(latest) ?? view.today());
    const tells =
      latest !== fact &&
      view.admits(latest) &&
      latest.fields.in_profile &&
      mayTell(view, latest, knowledge.understand(latest));
    if (tells) quoted.add(latest.id);
    return tells
      ? `${outdated} ${say(language, 'replaced', clip(oneLine(wordsOf(latest)), MARK_CHARS))}`
      : outdated;
  });
  return marks.length === 0
    ? card
    : { ...card, outdated: [...new Set(marks)].slice(0, 2).join(' '), outdated_by: [...quoted] };
}

/** A Scene or a note of the person's that has no telltale word of its domain may still be of their private life. */
function isPrivate(record: VaultRecord): boolean {
  const { project, evidence, domain = 'general' } = record;
  if (!isKind(record, 'scene', 'document') || project || evidence.length > 0 || domain !== 'general')
    return false;
  const { aspects } = new Reading(wordsOf(record).slice(0, 2 * ENDS_CHARS));
  return (
    sumOf(
      aspects,
      PRIVATE_TOPICS.flatMap((topic) => ASPECTS_OF[topic]),
    ) > PRIVATE_SHARE
  );
}

export const factsInRecall =
  (knowledge: Knowledge, learner: Learner): RecallExtension =>
  (request, deliveries) => {
    /** None for a message that is not worth a search. */
    let matches: Matches = { messages: [], meaning: undefined };
    return {
      restrict(eligible) {
        const overruled = overruledIn(request.view.for('profile'), knowledge);
        return { ...eligible, record: (record) => !overruled.has(record.id) && eligible.record(record) };
      },
      extend(pool, stage) {
        matches = stage;
        return pool.filter(
          ({ source }) => !(request.view.keepsToWork && 'record' in source && isPrivate(source.record)),
        );
      },
      async tell(room, chosen) {
        const { view, window, simulation, settings } = request;
        if (!simulation) knowledge.hear(view.space, request.query);
        await learner.caughtUp();
        const turns = simulation ? 0 : (settings?.cooldown_turns ?? view.settings.recall.cooldown_turns);
        // A Scene speaks for its messages: the person may have corrected it, and not the fact.
        const retold = chosen
          .flatMap(({ source }) =>
            'record' in source && source.record.kind === 'scene' ? source.record.evidence : [],
          )
          .flatMap(({ id = '' }) => view.citing(id))
          .filter(({ kind }) => kind === 'fact')
          .map(({ id }) => id);
        // A card gives a short message whole, and may cut a long one in the middle of what was asked for.
        const onCards = chosen
          .flatMap(({ source }) => ('record' in source ? source.record.evidence : source.messages))
          .flatMap(({ id = '' }) => view.message(id) ?? [])
          .filter(({ text }) => text.length <= WHOLE_ON_CARD_CHARS);
        const told = [
          ...deliveries.cooling(view.space, window, turns),
          ...retold,
          ...onCards.map(({ id }) => id),
        ];
        return linesFor(request, { knowledge, learner }, matches, told, room);
      },
      mark: (card) => markOn(request.view.for('profile'), knowledge, card),
    };
  };
