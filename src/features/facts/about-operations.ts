// Seeing and correcting what is known: for `keepsake about` and the web app.
import { z } from 'zod';
import { findOfKind } from '../../access/find.js';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { oneLine } from '../../base/text.js';
import { identifier } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { messageView, viewMessage } from '../../operations/views.js';
import { renderLines } from '../../recall/lines.js';
import { addDays } from '../../vault/dates.js';
import { updateRecord } from '../../vault/write-record.js';
import { evidenceOf, requireText } from '../records/index.js';
import type { Knowledge } from './knowledge.js';
import { dayIn, factText, topic } from './operations.js';
import { pageOf } from './people.js';
import { daysOf } from './tell/fact-line.js';
import { profileOf } from './tell/standing.js';
import { type Fact, newestFirst } from './timeline.js';
import { factView, viewFact } from './views.js';

const NEW_DAYS = 3;
const NEWS = 3;

export const pendingFacts = (view: View): Fact[] =>
  view.list('fact', { statuses: ['pending'] }).sort(newestFirst);

const aboutRead = defineOperation({
  name: 'about_read',
  description:
    'Everything that is known of the person in one space: the profile, the facts that hold, people, plans, and what is new, waiting or hidden.',
  role: 'owner',
  effect: 'reads',
  uses: ['knowledge', 'learner'],
  input: z.object({}),
  output: z.object({
    profile: z.string(),
    facts: z.array(factView),
    people: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        relation: z.string().nullable(),
        news: z.array(z.string()).describe('Ids of their latest facts'),
      }),
    ),
    plans: z.array(z.string()).describe('Ids of the facts that lie ahead, the nearest first'),
    recent: z.array(z.string()).describe('Ids of the facts that were learnt in the last three days'),
    pending: z.array(factView),
    hidden: z.array(factView).describe('Learnt only from messages whose memory was removed or hidden'),
  }),
  async run(_input, { view: given, knowledge, learner }) {
    await learner.caughtUp();
    const view = given.inSpace();
    const [listed, today] = [view.for('search'), view.today()];
    const shown = (fact: Fact): z.output<typeof factView> => viewFact(view, knowledge, fact);
    const current = knowledge.current().filter(view.admits);
    const facts = current.filter(listed.admits);
    const pages = new Map(facts.map((fact) => [fact, pageOf(listed, fact)]));
    // One that the person asked to have forgotten is restored under Review instead.
    const isRestorable = (fact: Fact): boolean =>
      listed.admits({ ...fact, fields: { ...fact.fields, kept: true } });
    const ahead = facts.filter((fact) => (daysOf(fact)?.to ?? '') >= today);
    return {
      profile: renderLines(profileOf(view, knowledge)),
      facts: facts.map(shown),
      people: listed.list('person').map(({ id, title, fields }) => ({
        id,
        name: title,
        relation: fields.relation ?? null,
        news: facts
          .filter((fact) => pages.get(fact)?.id === id)
          .slice(0, NEWS)
          .map((fact) => fact.id),
      })),
      plans: ahead
        .sort((a, b) => (daysOf(a)?.from ?? '').localeCompare(daysOf(b)?.from ?? ''))
        .map(({ id }) => id),
      recent: facts
        .filter(
          ({ evidence, fields, date = '' }) =>
            (evidence.length > 0 || fields.source) && date > addDays(today, -NEW_DAYS),
        )
        .map(({ id }) => id),
      pending: pendingFacts(view).map(shown),
      hidden: current.filter((fact) => !listed.admits(fact) && isRestorable(fact)).map(shown),
    };
  },
});

/** The facts before and after it, with itself, newest first. */
function lineOf(view: View, { timeline }: Knowledge, fact: Fact): Fact[] {
  const latest = timeline.latestOf(fact);
  const line = timeline.facts.filter((other) => timeline.latestOf(other) === latest && view.admits(other));
  return [...new Set([fact, ...line])].sort(newestFirst);
}

const factHistory = defineOperation({
  name: 'fact_history',
  description: 'A fact with those before and after it, and the words behind each.',
  role: 'owner',
  effect: 'reads',
  uses: ['knowledge'],
  input: z.object({ id: identifier }),
  output: z.object({ facts: z.array(factView.extend({ messages: z.array(messageView) })) }),
  run: ({ id }, { view, knowledge }) => ({
    facts: lineOf(view, knowledge, findOfKind(view, id, 'fact')).map((fact) => ({
      ...viewFact(view, knowledge, fact),
      messages: evidenceOf(view, fact).map(viewMessage),
    })),
  }),
});

const factPast = defineOperation({
  name: 'fact_past',
  description: 'The facts of one space that have ended, been replaced or been removed, newest first.',
  role: 'owner',
  effect: 'reads',
  uses: ['knowledge'],
  input: z.object({}),
  output: z.object({ facts: z.array(factView) }),
  run(_input, { view: given, knowledge }) {
    const [view, current] = [given.inSpace(), new Set(knowledge.current())];
    const past = view
      .list('fact', { statuses: ['active', 'archived', 'deleted'] })
      .filter((fact) => !current.has(fact));
    return { facts: past.sort(newestFirst).map((fact) => viewFact(view, knowledge, fact)) };
  },
});

const changeInput = z.object({
  id: identifier,
  rev: z.string().optional().describe('Refuses a fact that has changed since it was read'),
  text: factText.optional(),
  topic: topic.optional(),
  until: z.string().optional().describe('Its last day; "" for none'),
  ended: z.boolean().optional().describe('It holds no longer, from today'),
  pinned: z.boolean().optional(),
  in_profile: z.boolean().optional(),
  kept: z.boolean().optional().describe('Use it although the memory that it came from is gone or hidden'),
  status: z
    .enum(['active', 'pending', 'deleted'])
    .optional()
    .describe('Approves or restores it, or removes it'),
});

export function changeFact(view: View, { id, rev, ...change }: z.output<typeof changeInput>): Promise<Fact> {
  if (Object.values(change).every((value) => value === undefined))
    throw new KeepsakeError(
      'invalid',
      `Nothing to change. Give ${Object.keys(changeInput.shape).slice(2).join(', ')}.`,
    );
  const fact = findOfKind(view, id, 'fact');
  const { text, topic, ended, pinned, in_profile, kept, status } = change;
  const body = text === undefined ? undefined : oneLine(requireText(text));
  const until = ended === undefined ? change.until : ended ? addDays(view.today(), -1) : '';
  const fields = {
    ...((body !== undefined || topic) && { aspect: undefined }),
    ...(topic && { topic }),
    ...(until !== undefined && { until: dayIn(view, 'until', until), due: undefined }),
    ...(pinned !== undefined && { pinned: pinned || undefined }),
    ...((in_profile !== undefined || pinned) && { in_profile: (in_profile ?? true) ? undefined : false }),
    ...(kept !== undefined && { kept: kept || undefined }),
    ...(status && { status }),
  };
  return updateRecord(view.vault, fact, { body, fields }, rev);
}

const factChange = defineOperation({
  name: 'fact_change',
  description: 'Correct, end, pin, approve, remove or restore a fact, or keep it out of the profile.',
  role: 'owner',
  effect: 'changes',
  uses: ['knowledge'],
  input: changeInput,
  output: factView,
  run: async (input, { view, knowledge }) => viewFact(view, knowledge, await changeFact(view, input)),
});

export const aboutOperations = [aboutRead, factHistory, factPast, factChange];
