import { z } from 'zod';
import type { View } from '../../access/view.js';
import { wordsOf } from '../records/index.js';
import { TOPICS } from './kinds.js';
import type { Knowledge } from './knowledge.js';
import { subjectOf } from './people.js';
import { daysOf } from './tell/fact-line.js';
import { type Fact, startOf } from './timeline.js';

export const factView = z.object({
  id: z.string(),
  text: z.string(),
  topic: z.enum(TOPICS),
  about: z.string().describe('A name, a project, or "user"'),
  since: z.string().nullable(),
  until: z.string().nullable().describe('Its last day, or the day on which another took its place'),
  replaces: z.string().nullable().describe('The id of the fact before it'),
  replaced_by: z.string().nullable(),
  path: z.string(),
  evidence: z.array(z.string()).describe('Ids of the messages that it came from'),
  rev: z.string(),
  status: z.string(),
  holds: z.boolean(),
  due: z.string().optional(),
  pinned: z.boolean().optional(),
  in_profile: z.boolean(),
  source: z.string().optional(),
});

export function viewFact(view: View, knowledge: Knowledge, fact: Fact): z.output<typeof factView> {
  const { timeline } = knowledge;
  const { id, path, rev, status, fields, evidence } = fact;
  const [replaces] = fields.replaces.flatMap((link) => view.resolve(link) ?? []);
  return {
    id,
    text: wordsOf(fact),
    topic: knowledge.understand(fact).topic,
    about: subjectOf(view, fact) ?? fact.project ?? 'user',
    since: startOf(fact) ?? null,
    until: timeline.endOf(fact) ?? null,
    replaces: replaces?.id ?? null,
    replaced_by: view.get(timeline.successorOf(fact)?.id ?? '')?.id ?? null,
    path,
    evidence: evidence.flatMap((link) => link.id ?? []),
    rev,
    status,
    holds: timeline.holds(fact, view.today()),
    due: daysOf(fact)?.from,
    pinned: fields.pinned || undefined,
    in_profile: fields.in_profile,
    source: fields.source,
  };
}
