// One question to a chat model or an agent, and what the host makes of its answer.
import { z } from 'zod';
import type { View } from '../../../access/view.js';
import { digest } from '../../../base/hash.js';
import { clip } from '../../../base/text.js';
import { promptFile } from '../../../operations/ask-model.js';
import { addDays, dayOf } from '../../../vault/dates.js';
import { derivedId } from '../../../vault/ids.js';
import { isKind } from '../../../vault/record.js';
import type { Message } from '../../../vault/transcript/message.js';
import { plainText, wordsOf } from '../../records/index.js';
import { Reading } from '../classify/classify.js';
import { agreement, overlap, statementOf, weightedTerms } from '../classify/comparisons.js';
import { comingDays } from '../dates.js';
import { TOPICS } from '../kinds.js';
import type { Knowledge } from '../knowledge.js';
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

const SHOWN_FACTS = 30;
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
    .max(60),
});
type Change = z.output<typeof answerSchema>['changes'][number];

/** `view` is narrowed to the conversation's space and project. */
export function batchOf(view: View, knowledge: Knowledge, messages: Message[]): Batch {
  const zone = view.settings.time_zone;
  const day = dayOf(messages[0]?.time ?? view.now(), zone);
  const said = messages.map(({ text }) => statementOf(new Reading(text.slice(0, MESSAGE_CHARS))));
  const { timeline } = knowledge;
  const profile = view.for('profile');
  const facts = timeline.facts
    .filter(
      (fact) =>
        profile.covers(fact) &&
        (timeline.holds(fact, addDays(day, -1)) || timeline.holds(fact, view.today())),
    )
    .filter((fact) => !messages.some((message) => isDraftOf(fact, message)))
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

/** Returns why the change was refused, if it was. */
async function apply(
  view: View,
  knowledge: Knowledge,
  learner: Learner,
  batch: Batch,
  change: Change,
  source: string,
): Promise<string | undefined> {
  const message = view.message(batch.messages[change.message - 1]?.id ?? '');
  if (!message) return `There is no message ${change.message}.`;
  const { words } = await learner.listener.hear(message);
  const own = sentencesWith(words, change.quote);
  if (!own || (words.long && change.topic === 'style'))
    return `The quote is not what the user said as themselves in message ${change.message}.`;
  const target = change.action === 'add' ? undefined : batch.facts[(change.fact ?? 0) - 1];
  if (change.action !== 'add' && !target) return `There is no fact ${change.fact}.`;
  const terms = weightedTerms(change.text);
  if (overlap(terms, weightedTerms(`${message.text} ${target?.body ?? ''}`)).ofA < 0.15)
    return `The text for message ${change.message} says nothing that the user did.`;
  const id = derivedId('fact', message.id, 'model', plainText(change.quote), change.topic);
  if (view.vault.forgotten.has(id)) return undefined;
  const covers = (fact: Fact): boolean =>
    overlap(weightedTerms(fact.fields.quote ?? fact.body), weightedTerms(change.quote)).ofA > 0.6;
  const learnt = view
    .for('upkeep')
    .citing(message.id)
    .filter((record) => isKind(record, 'fact'))
    .filter(covers);
  // The model's wording takes the place of these.
  const drafts = learnt.filter(
    (fact) =>
      fact.status === 'active' &&
      isDraftOf(fact, message) &&
      !fact.fields.pinned &&
      !(fact.fields.until && !fact.fields.due),
  );
  if (learnt.length > drafts.length || (drafts.length === 0 && isOverruled(view, learner.ledger, message)))
    return undefined;
  const day = dayOf(message.time, view.settings.time_zone);
  const known = target && knowledge.understand(target);
  const spared = known && isAllergy(known) && !touchesAll(known, statementOf(new Reading(own)));
  const isLater = target !== undefined && (startOf(target) ?? '') > day;
  const due =
    z.iso.date().safeParse(change.date).data ??
    (change.topic === 'plan' ? comingDays(own, day)?.to : undefined);
  await writeFact(view, {
    id,
    text: change.text,
    topic: change.topic === 'decision' && !view.project ? 'work' : change.topic,
    about: { name: change.about ?? undefined, relation: (change.about && change.relation) || undefined },
    date: message.time,
    since: drafts[0]?.fields.since ?? day,
    due: change.topic === 'plan' ? due : undefined,
    until: change.topic === 'plan' ? due : undefined,
    replaces: [...drafts, ...(target && !spared && !isLater ? [target] : [])],
    corrects: change.action === 'correct',
    replacedBy: drafts.flatMap((draft) => knowledge.timeline.successorOf(draft) ?? []),
    project: view.project,
    confidential: Boolean(change.confidential) || wording().confidence.test(message.text),
    pending: view.settings.facts.approve,
    evidence: [message],
    quote: change.quote,
    source,
  });
  return undefined;
}

/** Each change is checked by itself, so one bad one loses no other. Returns the reasons for those that were refused. */
export async function applyAnswer(
  view: View,
  { knowledge, learner }: { knowledge: Knowledge; learner: Learner },
  batch: Batch,
  { changes }: z.output<typeof answerSchema>,
  source: string,
): Promise<string[]> {
  const refusals: string[] = [];
  for (const change of changes) {
    const refusal = await apply(view, knowledge, learner, batch, change, source);
    if (refusal) refusals.push(refusal);
  }
  for (const { id } of batch.messages) learner.ledger.add(id, 'model');
  await learner.ledger.save();
  return refusals;
}
