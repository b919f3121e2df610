import type { View } from '../../access/view.js';
import { oneLine } from '../../base/text.js';
import { likeliest } from '../../search/classifiers/model.js';
import { Reading } from '../../search/classifiers/reading.js';
import { fold } from '../../search/tokenizer.js';
import { derivedId, newId } from '../../vault/ids.js';
import { newRecordPath } from '../../vault/layout.js';
import { messageLink, recordLink } from '../../vault/links.js';
import type { VaultRecord } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { createRecord } from '../../vault/write-record.js';
import { requireText, titleFrom } from '../records/index.js';
import { type Topic, topicOf } from './classify/aspects.js';
import { isUser, type Mention, namesOf, type Person, peopleIn } from './people.js';
import type { Fact } from './timeline.js';

export interface NewFact {
  /** Derive it from the source, and writing the fact again adds nothing. */
  id?: string | undefined;
  text: string;
  /** Default: as the text is classified. */
  topic?: Topic | undefined;
  aspect?: string | undefined;
  about?: Mention | undefined;
  /** When it was said: a day, or a time with its offset. Default: now. */
  date?: string | undefined;
  since?: string | undefined;
  until?: string | undefined;
  due?: string | undefined;
  replaces?: readonly Fact[] | undefined;
  corrects?: boolean | undefined;
  replacedBy?: readonly Fact[] | undefined;
  project?: string | undefined;
  confidential?: boolean | undefined;
  pending?: boolean | undefined;
  evidence?: readonly Message[] | undefined;
  quote?: string | undefined;
  /** The model, agent or app whose wording it is. */
  source?: string | undefined;
  learntFrom?: VaultRecord | undefined;
}

const links = <T>(items: readonly T[] | undefined, link: (item: T) => string): string[] | undefined =>
  items?.length ? items.map(link) : undefined;

function replacesOf({ replaces = [] }: NewFact): string | string[] | undefined {
  const [only, ...more] = replaces.map(recordLink);
  return only && more.length > 0 ? [only, ...more] : only;
}

/** The page of someone who is named. It is made when they are first introduced with their relation. */
async function pageFor(view: View, { name, relation }: Mention, fact: NewFact): Promise<Person | undefined> {
  if (!name) return undefined;
  const people = view.inSpace().ofKind('person');
  const known = people.find((person) => namesOf(person).some((other) => fold(other) === fold(name)));
  const id = derivedId('person', view.space, fold(name));
  const isPrivate = fact.confidential || fact.pending || fact.project !== undefined;
  if (known || !relation || isPrivate || view.vault.forgotten.has(id))
    return known ?? (relation ? undefined : peopleIn(people, name).find((_, __, all) => all.length === 1));
  const fields = {
    date: undefined,
    relation,
    evidence: links(fact.evidence, messageLink),
    learnt_from: fact.learntFrom && recordLink(fact.learntFrom),
  };
  return createRecord(view.vault, { kind: 'person', id, title: name, body: '', space: view.space, fields });
}

/** The file's name and folder depend on the words and their day alone, so that two machines write the same file. */
export async function writeFact(view: View, fact: NewFact): Promise<Fact> {
  const { id = newId('fact'), date = view.now(), about = {} } = fact;
  const body = view.redactor.redact(oneLine(requireText(fact.text)));
  // News of a confidence is one too.
  const confidential = fact.confidential || fact.replaces?.some(({ fields }) => !fields.in_profile);
  const page = await pageFor(view, about, { ...fact, confidential });
  const name = about.name ?? about.relation ?? '';
  return createRecord(view.vault, {
    kind: 'fact',
    id,
    title: '',
    body,
    space: view.space,
    project: fact.project,
    path: newRecordPath({ kind: 'fact', id, title: titleFrom(body), day: date }),
    fields: {
      date,
      topic: fact.topic ?? topicOf(fact.aspect ?? likeliest(new Reading(body).aspects)),
      aspect: fact.aspect,
      about: page ? recordLink(page) : isUser(view, name) ? undefined : name,
      since: fact.since,
      due: fact.due,
      until: fact.until,
      replaces: replacesOf(fact),
      corrects: fact.corrects || undefined,
      replaced_by: links(fact.replacedBy, recordLink),
      status: fact.pending ? 'pending' : undefined,
      in_profile: confidential ? false : undefined,
      source: fact.source,
      quote: fact.quote,
      learnt_from: fact.learntFrom && recordLink(fact.learntFrom),
      evidence: links(fact.evidence, messageLink),
    },
  });
}
