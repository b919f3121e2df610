// One question to a chat model or an agent, and what the host makes of its answer.
import { z } from 'zod';
import type { View } from '../../../access/view.js';
import { digest } from '../../../base/hash.js';
import { clip } from '../../../base/text.js';
import { promptFile } from '../../../operations/ask-model.js';
import { agreement, Reading } from '../../../search/classifiers/reading.js';
import { addDays, dayOf } from '../../../vault/dates.js';
import { derivedId } from '../../../vault/ids.js';
import { isKind } from '../../../vault/record.js';
import type { Message } from '../../../vault/transcript/message.js';
import { plainText, wordsOf } from '../../records/index.js';
import { overlap, statementOf, weightedTerms } from '../classify/comparisons.js';
import { comingDays } from '../dates.js';
import { TOPICS } from '../kinds.js';
import type { Knowledge, Understood } from '../knowledge.js';
import { type Fact, startOf } from '../timeline.js';
import { wording } from '../wording.js';
import { writeFact } from '../write-fact.js';
import { isAllergy, touchesAll } from './changes.js';
import { isDraftOf, isOverruled } from './keyless.js';
import type { Learner } from './learner.js';
import { sentencesWith } from './quoted.js';

export interface Batch {
  id: string;
  /** The person's, from one conversation, in order. */
  messages: Message[];
  facts: Fact[];
  input: { messages: object[]; facts: object[] };
}

interface Parts {
  knowledge: Knowledge;
  learner: Learner;
}

const SHOWN_FACTS = 30;
const CHANGES = { inAll: 60, aMessage: 8 };
export const MESSAGE_CHARS = 1500;
const REPLY_CHARS = 200;

export const factsPrompt = promptFile('facts');

export const answerSchema = z.object({
  changes: z
    .array(
      z.object({
        message: z.coerce.number(),
        quote: z.string(),
        action: z.enum(['add', 'replace', 'end', 'correct']),
        fact: z.coerce.number().nullish(),
        text: z.string().trim().min(1).max(500),
        topic: z.enum(TOPICS),
        about: z.string().max(100).nullish(),
        relation: z.string().max(100).nullish(),
        date: z.string().nullish(),
        confidential: z.boolean().nullish(),
      }),
    )
    .max(CHANGES.inAll),
});
type Change = z.output<typeof answerSchema>['changes'][number];

/** What a constrained model may write: every key, which OpenAI needs to enforce it, and only numbers that exist. */
export function shapeOf({ messages, facts }: Batch): z.ZodType {
  const change = z.object({
    message: z.int().min(1).max(messages.length),
    quote: z.string().min(2),
    action: facts.length > 0 ? answerSchema.shape.changes.element.shape.action : z.enum(['add']),
    fact: facts.length > 0 ? z.int().min(1).max(facts.length).nullable() : z.null(),
    text: z.string().min(2),
    topic: z.enum(TOPICS),
    about: z.string().nullable(),
    relation: z.string().nullable(),
    date: z.string().nullable(),
    confidential: z.boolean(),
  });
  const most = Math.min(CHANGES.inAll, CHANGES.aMessage * messages.length);
  return z.object({ changes: z.array(change).max(most) });
}

/** How much of the text's wording the other has. */
const shareOf = (text: string, other: string): number =>
  overlap(weightedTerms(text), weightedTerms(other)).ofA;

/** `view` is narrowed to the conversation's space and project. */
export function batchOf(view: View, knowledge: Knowledge, messages: Message[]): Batch {
  const zone = view.settings.time_zone;
  const day = dayOf(messages[0]?.time ?? view.now(), zone);
  const said = messages.map(({ text }) => statementOf(new Reading(text.slice(0, MESSAGE_CHARS))));
  const { timeline } = knowledge;
  const profile = view.for('profile');
  // A model that sees what was drafted from later words leaves out whatever they end, and that history is lost.
  const isAhead = (fact: Fact): boolean => {
    const origin = view.message(fact.evidence[0]?.id ?? '');
    return origin !== undefined && origin.at > (messages.at(-1)?.at ?? 0) && isDraftOf(fact, origin);
  };
  const facts = timeline.facts
    .filter(
      (fact) =>
        profile.covers(fact) &&
        (timeline.holds(fact, addDays(day, -1)) || timeline.holds(fact, view.today())),
    )
    .filter((fact) => !isAhead(fact) && !messages.some((message) => isDraftOf(fact, message)))
    .map((fact) => {
      const { aspects, terms } = knowledge.understand(fact);
      return {
        fact,
        score: Math.max(
          ...said.map((one) => agreement(one.aspects, aspects) + overlap(terms, one.terms).ofA),
        ),
      };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, SHOWN_FACTS)
    .map(({ fact }) => fact)
    .filter(profile.admits);
  const input = {
    messages: messages.flatMap((message, at) => [
      ...view
        .around(message, 1, 0)
        .flatMap(({ role, text }) => (role === 'assistant' ? { assistant: clip(text, REPLY_CHARS) } : [])),
      { number: at + 1, date: dayOf(message.time, zone), user: clip(message.text, MESSAGE_CHARS) },
    ]),
    facts: facts.map((fact, at) => ({
      number: at + 1,
      text: clip(wordsOf(fact), 300),
      since: startOf(fact),
    })),
  };
  return {
    id: digest(JSON.stringify([messages.map(({ id }) => id), facts.map(({ id }) => id)])),
    messages,
    facts,
    input,
  };
}

/** A change that rests on the person's own words. */
interface Checked extends Change {
  said: Message;
  /** The sentences that hold its quote. */
  own: string;
  target: Fact | undefined;
}

/** The change with what it refers to, or why it is refused. */
async function check(view: View, learner: Learner, batch: Batch, change: Change): Promise<Checked | string> {
  const said = view.message(batch.messages[change.message - 1]?.id ?? '');
  if (!said) return `There is no message ${change.message}.`;
  const { words } = await learner.listener.hear(said);
  const own = sentencesWith(words, change.quote);
  if (!own || (words.long && change.topic === 'style'))
    return `The quote is not what the user said as themselves in message ${change.message}.`;
  const target = change.action === 'add' ? undefined : batch.facts[(change.fact ?? 0) - 1];
  if (change.action !== 'add' && !target) return `There is no fact ${change.fact}.`;
  // The prompt asks for dates in place of the person's words for them.
  const undated = change.text.replace(/\d{4}-\d\d-\d\d/g, ' ');
  if (shareOf(undated, `${said.text} ${target?.body ?? ''}`) < 0.15)
    return `The text for message ${change.message} says nothing that the user did.`;
  return { ...change, said, own, target };
}

/** The changes that between them quote what a fact was learnt from. One sentence may have been made several facts. */
function quoting({ fields, body }: Fact, changes: Checked[]): Checked[] {
  const words = fields.quote ?? body;
  const parts = changes.filter(({ quote }) => Math.max(shareOf(words, quote), shareOf(quote, words)) > 0.6);
  return shareOf(words, parts.map(({ quote }) => quote).join(' ')) > 0.6 ? parts : [];
}

/** Whether the changes tell what the draft does. A model may quote a whole message and report a part of it. */
function retell(draft: Understood, changes: Checked[]): boolean {
  const told = statementOf(new Reading(changes.map(({ text }) => text).join(' ')));
  if (isAllergy(draft)) return touchesAll(draft, told);
  return changes.some(({ topic }) => topic === draft.topic) || overlap(draft.terms, told.terms).ofA > 0.3;
}

/** The day of a plan. A model that does not work it out gives that of the message. */
function dueOf({ date, own }: Checked, day: string): string | undefined {
  const given = z.iso.date().safeParse(date).data;
  return given && given > day ? given : (comingDays(own, day)?.to ?? given);
}

/** Writes the changes of one message. Their wording takes the place of what was learnt from it without a key. */
async function write(view: View, parts: Parts, message: Message, changes: Checked[], source: string) {
  const { knowledge, learner } = parts;
  const day = dayOf(message.time, view.settings.time_zone);
  const overruled = isOverruled(view, learner.ledger, message);
  const learnt = view
    .for('upkeep')
    .citing(message.id)
    .filter((record) => isKind(record, 'fact'))
    .map((fact) => {
      const by = quoting(fact, changes);
      const { pinned, until, due } = fact.fields;
      const isDraft = fact.status === 'active' && isDraftOf(fact, message) && !pinned && !(until && !due);
      const yields = isDraft && retell(knowledge.understand(fact), by);
      return { fact, by, isDraft, yields, next: knowledge.timeline.successorOf(fact) };
    });
  const keyOf = ({ quote, topic }: Checked): string[] => [plainText(quote), topic];
  for (const [at, change] of changes.entries()) {
    const twins = changes.slice(0, at).filter((other) => keyOf(other).join() === keyOf(change).join());
    if (twins.some(({ text }) => plainText(text) === plainText(change.text))) continue;
    const id = derivedId('fact', message.id, 'model', ...keyOf(change), ...twins.map(() => 'next'));
    const quoted = learnt.filter(({ by }) => by.includes(change));
    if (view.vault.forgotten.has(id) || quoted.some(({ isDraft }) => !isDraft)) continue;
    if (quoted.length === 0 && overruled) continue;
    const drafts = quoted.filter(({ yields }) => yields);
    const { target, topic } = change;
    const known = target && knowledge.understand(target);
    const spared = known && isAllergy(known) && !touchesAll(known, statementOf(new Reading(change.own)));
    const [targets, isLater] = [target && !spared ? [target] : [], target && (startOf(target) ?? '') > day];
    // What ended a draft of several things need not have ended each of them. A correction is of one detail.
    const ends = quoted.flatMap(({ by, next }) =>
      next && (by.length === 1 || (next.fields.topic === topic && !next.fields.corrects)) ? next : [],
    );
    const due = topic === 'plan' ? dueOf(change, day) : undefined;
    await writeFact(view, {
      id,
      text: change.text,
      topic: topic === 'decision' && !view.project ? 'work' : topic,
      about: { name: change.about ?? undefined, relation: (change.about && change.relation) || undefined },
      date: message.time,
      since: quoted[0]?.fact.fields.since ?? day,
      due,
      until: due,
      replaces: [...drafts.map(({ fact }) => fact), ...(isLater ? [] : targets)],
      corrects: change.action === 'correct',
      replacedBy: [...new Set([...ends, ...(isLater ? targets : [])])],
      project: view.project,
      confidential: Boolean(change.confidential) || wording().confidence.test(message.text),
      pending: view.settings.facts.approve,
      evidence: [message],
      quote: change.quote,
      source,
    });
  }
}

/** Each change is checked by itself, so one bad one loses no other. Returns the reasons for those that were refused. */
export async function applyAnswer(
  view: View,
  parts: Parts,
  batch: Batch,
  { changes }: z.output<typeof answerSchema>,
  source: string,
): Promise<string[]> {
  const { learner } = parts;
  const results: (Checked | string)[] = [];
  for (const change of changes) results.push(await check(view, learner, batch, change));
  const checked = results.filter((result) => typeof result !== 'string');
  for (const { id } of batch.messages) {
    const own = checked.filter(({ said }) => said.id === id);
    if (own[0]) await write(view, parts, own[0].said, own, source);
    learner.ledger.add(id, 'model');
  }
  await learner.ledger.save();
  return results.filter((result) => typeof result === 'string');
}
