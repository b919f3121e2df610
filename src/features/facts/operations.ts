// What agents and programs can do with facts.

import { z } from 'zod';
import { findOfKind } from '../../access/find.js';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { count, identifier, query, several } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { writtenView } from '../../operations/views.js';
import { factsIn, renderLines } from '../../recall/lines.js';
import { wrapContext } from '../../recall/wrapper.js';
import { sumOf } from '../../search/classifiers/model.js';
import { Reading, usableVector } from '../../search/classifiers/reading.js';
import { fold, mentions } from '../../search/tokenizer.js';
import { givenMoment } from '../../vault/day-range.js';
import { placeInput, viewAt, writingViewAt } from '../projects/index.js';
import { changeable, plainText, plainTextOf, requireText, wordsOf } from '../records/index.js';
import { comingDays } from './dates.js';
import { TOPICS } from './kinds.js';

import { learnsIn, PERSONAL } from './learn/keyless.js';
import { findSupport } from './learn/quoted.js';
import { introduced, isUser, subjectOf } from './people.js';
import { scoreFacts, speaksOfThem } from './tell/relevant.js';
import { profileOf } from './tell/standing.js';
import type { Fact } from './timeline.js';
import { factView, viewFact } from './views.js';
import { writeFact } from './write-fact.js';

export const topic = z.enum(TOPICS);
export const factText = z.string().max(2000);
/** In log odds. Someone who searches can judge a hit, but needs no long shot beside a sure one. */
const ODDS = { least: -2.5, belowBest: 3 };

export const dayIn = (view: View, name: string, written: string | undefined): string | undefined =>
  written ? givenMoment(name, written, view.settings.time_zone).day : undefined;

function isAbout(view: View, name: string): (fact: Fact) => boolean {
  if (isUser(view, name)) return (fact) => !fact.project && subjectOf(view, fact) === undefined;
  const isTheirs = speaksOfThem(view, name);
  return (fact) =>
    fact.project === name ||
    isTheirs(fact, wordsOf(fact)) ||
    mentions(fold(`${subjectOf(view, fact) ?? ''} ${wordsOf(fact)}`), name);
}

const factList = defineOperation({
  name: 'fact_list',
  description: 'What holds about the user, their people and this project, newest first.',
  role: 'agent',
  tool: true,
  effect: 'reads',
  uses: ['knowledge', 'learner'],
  input: z.object({
    about: z.string().max(200).optional().describe('A name or relation'),
    topic: topic.optional().meta({ advanced: true }),
    query: query.optional(),
    ...placeInput,
    at: z.string().optional().describe('As of this date'),
    history: z.boolean().optional(),
    limit: count(1, 1000).default(200).meta({ advanced: true }),
  }),
  output: z.object({ facts: z.array(factView), total: z.number() }),
  async run(input, call) {
    const { knowledge } = call;
    await call.learner.caughtUp();
    const view = (await viewAt(call, input)).for('search');
    const { timeline } = knowledge;
    const day = dayIn(view, 'at', input.at) ?? view.today();
    const [accept, fits] = [view.accepts(), input.about ? isAbout(view, input.about) : () => true];
    let facts = timeline.facts.filter((fact) => {
      if (!((input.history && !input.at) || timeline.holds(fact, day)) || !accept(fact)) return false;
      const understood = knowledge.understand(fact);
      return (
        (input.topic ?? understood.topic) === understood.topic &&
        !knowledge.isPrivate(view, fact) &&
        fits(fact)
      );
    });
    if (input.query?.trim()) {
      const [phrase, meaning] = [
        plainText(input.query),
        await view.index.meaningOf(input.query, view.settings.recall.deadline_ms),
      ];
      const reading = new Reading(
        input.query.slice(0, 1000),
        usableVector(meaning?.index.embedder, meaning?.vector),
      );
      const listed = new Set(facts);
      const scored = scoreFacts(view, knowledge, (fact) => listed.has(fact), reading, meaning);
      const least = Math.max(ODDS.least, (scored[0]?.score ?? 0) - ODDS.belowBest);
      const near = scored.filter(({ score }) => score > least);
      facts = [
        ...new Set([
          ...facts.filter((fact) => plainTextOf(fact).includes(phrase)),
          ...near.map(({ fact }) => fact),
        ]),
      ];
    }
    return {
      facts: facts.slice(0, input.limit).map((fact) => viewFact(view, knowledge, fact)),
      total: facts.length,
    };
  },
});

/** The facts that the caller may end: those that they can list, and of their own project. */
function replaceable(call: Call<'knowledge'>, view: View, identifiers: readonly string[]): Fact[] {
  return identifiers.map((name) => {
    const fact = changeable(call, findOfKind(view, name, 'fact'));
    if (view.isOwner || (view.for('search').covers(fact) && !call.knowledge.isPrivate(view, fact)))
      return fact;
    throw new KeepsakeError('forbidden', `replaces: ${fact.id} does not belong to this project.`);
  });
}

const factWrite = defineOperation({
  name: 'fact_write',
  description:
    "Keep a lasting fact in one sentence. To change or end one, say what is so now and give replaces. Without the user's own words in quote, it waits for their approval.",
  role: 'agent',
  tool: true,
  effect: 'adds',
  uses: ['knowledge', 'learner'],
  input: z.object({
    text: factText,
    quote: factText.optional(),
    topic: topic.optional().meta({ advanced: true }),
    about: z.string().max(200).optional().describe('Default: the user'),
    since: z.string().optional().meta({ advanced: true }),
    until: z.string().optional().describe("Last day, or a plan's date"),
    replaces: several(identifier, 20).default([]),
    corrects: z.boolean().optional().meta({ advanced: true, description: 'What it replaces was never true' }),
    ...placeInput,
  }),
  output: writtenView.extend({ status: z.string() }),
  async run(input, call) {
    const { knowledge, learner } = call;
    const text = call.view.redactor.redact(requireText(input.text));
    const ofProject = input.topic
      ? ['decision', 'work', 'style'].includes(input.topic)
      : sumOf(new Reading(text).aspects, PERSONAL) < 0.6;
    const place = await (ofProject ? writingViewAt : viewAt)(call, input);
    const replaces = replaceable(call, place, input.replaces);
    const [first] = replaces;
    const view = first && place.isOwner && place.everySpace ? place.inSpace(first.space) : place.inSpace();
    const project = first ? first.project : ofProject ? view.project : undefined;
    const [since, given] = [dayIn(view, 'since', input.since), dayIn(view, 'until', input.until)];
    if (since && given && given < since)
      throw new KeepsakeError('invalid', `until: ${given} is before since, ${since}.`);
    if (!view.isOwner && !learnsIn(view, view.space))
      throw new KeepsakeError('forbidden', 'The user has turned off learning facts in this space.');
    await learner.caughtUp();
    const plain = plainText(text);
    const isSame = (fact: Fact): boolean =>
      fact.space === view.space &&
      fact.project === project &&
      plainTextOf(fact) === plain &&
      view.for('search').admits(fact) &&
      fold(subjectOf(view, fact) ?? '') === fold(isUser(view, input.about ?? '') ? '' : (input.about ?? ''));
    const same = knowledge.current().find(isSame);
    if (same && replaces.length === 0 && !since && !given) return same;
    const claim = {
      text,
      quote: input.quote,
      replaces,
      about: input.about === project ? undefined : input.about,
    };
    const support = view.isOwner ? undefined : await findSupport(view, call, claim);
    const pending = !view.isOwner && (!support || view.settings.facts.approve);
    const asked = pending
      ? view
          .list('fact', { statuses: ['pending'] })
          .find(
            (fact) =>
              isSame(fact) &&
              fact.fields.replaces.map(({ id }) => id).join() === replaces.map(({ id }) => id).join(),
          )
      : undefined;
    if (asked && !since && !given) return asked;
    const kind =
      input.topic ?? (first && knowledge.understand(first).topic) ?? (project ? 'decision' : undefined);
    const planned = kind === 'plan' && !given ? comingDays(text, view.today()) : undefined;
    const about = input.about ?? (first && subjectOf(view, first));
    return writeFact(view, {
      id: call.newId('fact'),
      text,
      topic: kind,
      about: {
        name: about === project ? undefined : about,
        relation: introduced(text).find(({ name }) => about && name === about)?.relation,
      },
      since,
      until: given ?? planned?.to,
      due: planned?.from,
      replaces,
      corrects: input.corrects,
      project,
      pending,
      evidence: support?.message && [support.message],
      quote: support?.quote,
      source: view.isOwner ? undefined : 'agent',
    });
  },
});

const profileRead = defineOperation({
  name: 'profile_read',
  description: 'The standing profile, as a model gets it at the start of a chat.',
  role: 'agent',
  effect: 'reads',
  uses: ['knowledge', 'learner'],
  input: z.object(placeInput),
  output: z.object({ text: z.string(), facts: z.array(factView) }),
  async run(input, call) {
    await call.learner.caughtUp();
    const view = await viewAt(call, input);
    const lines = profileOf(view, call.knowledge);
    return {
      text: lines.length === 0 ? '' : wrapContext(renderLines(lines), view.settings.language),
      facts: factsIn(lines).map((fact) => viewFact(view, call.knowledge, fact)),
    };
  },
});

export const factOperations = [factList, factWrite, profileRead];
