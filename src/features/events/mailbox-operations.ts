import { z } from 'zod';
import { findRecord } from '../../access/find.js';
import { pageOf } from '../../access/search-records.js';
import { KeepsakeError } from '../../base/errors.js';
import { content, count, cues, identifier, title } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { briefView, messageView, viewBrief, viewMessage, writtenView } from '../../operations/views.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import { updateRecord } from '../../vault/write-record.js';
import { editableRecord, evidenceOf, requireText } from '../records/index.js';
import { MAILBOX_STATES } from './kinds.js';
import { promote, SHELVES, shelfOf } from './mailbox.js';
import { type EventRecord, eventNamed, PROTECTIONS, protectionOf, sceneOf } from './protection.js';

const eventView = briefView.extend({
  body: z.string(),
  rev: z.string(),
  mailbox: z.enum(SHELVES),
  scene_id: z.string().nullable(),
  written_by: z.string().nullable(),
  unverified: z.array(z.string()),
  protected: z.enum(PROTECTIONS).nullable(),
  continues: z.string().nullable(),
  draft: z.object({ title: z.string().optional(), body: z.string(), cues: z.array(z.string()) }).nullable(),
});

function viewEvent({ view, events }: Call<'events'>, event: EventRecord): z.output<typeof eventView> {
  const { written_by, unverified, continues, scene_draft } = event.fields;
  return {
    ...viewBrief(event),
    body: event.body,
    rev: event.rev,
    mailbox: shelfOf(view, event),
    scene_id: sceneOf(view, event)?.id ?? null,
    written_by: written_by ?? null,
    unverified: [...unverified],
    protected: protectionOf(events.context, event) ?? null,
    continues: continues?.id ?? null,
    draft: scene_draft ?? null,
  };
}

export function asEvent(record: VaultRecord): EventRecord {
  if (isKind(record, 'event')) return record;
  throw new KeepsakeError('invalid', `${record.id} is a ${record.kind}, not an Event.`);
}

/** The owner's own call is approval enough. */
function approvedEvent(call: Call, id: string): EventRecord {
  const event = asEvent(editableRecord(call, id));
  if (call.caller.role === 'owner' || event.fields.mailbox === 'approved') return event;
  throw new KeepsakeError('forbidden', 'The user has not approved this Event for becoming a Scene.');
}

const forAgents = { role: 'agent', feature: 'event_to_scene', tool: 'event_to_scene' } as const;

const list = defineOperation({
  name: 'list_event_mailbox',
  description:
    'List Events by their place in the mailbox, newest first. Approved ones wait to become Scenes.',
  ...forAgents,
  effect: 'reads',
  uses: ['events'],
  input: z.object({
    status: z.enum(SHELVES).optional().describe('Default: approved for an agent, pending for the owner'),
    limit: count(1, 200).default(20),
    offset: count(0, 1e9).default(0).meta({ advanced: true }),
    cursor: z.string().optional(),
  }),
  output: z.object({ items: z.array(eventView), total: z.number(), next_cursor: z.string().nullable() }),
  run({ status, limit, offset, cursor }, call) {
    const { view, caller } = call;
    const shelf = status ?? (caller.role === 'owner' ? 'pending' : 'approved');

    const events = view
      .newestFirst({ statuses: ['active'] })
      .filter((event) => isKind(event, 'event') && shelfOf(view, event) === shelf);
    const end = offset + limit;
    const { items, nextCursor } = pageOf(cursor ? events : events.slice(0, end + 1), end, cursor);
    const page = items.slice(offset).flatMap(({ id }) => eventNamed(view, id) ?? []);
    return {
      items: page.map((event) => viewEvent(call, event)),
      total: events.length,
      next_cursor: nextCursor,
    };
  },
});

const read = defineOperation({
  name: 'read_event_mailbox',
  description: 'Read an Event with its original messages and any draft of a Scene.',
  ...forAgents,
  effect: 'reads',
  uses: ['events'],
  input: z.object({ event_id: identifier }),
  output: eventView.extend({ evidence: z.array(messageView) }),
  run({ event_id }, call) {
    const event = asEvent(findRecord(call.view, event_id));
    return {
      ...viewEvent(call, event),
      evidence: evidenceOf(call.view, event).map(viewMessage),
    };
  },
});

const review = defineOperation({
  name: 'review_event_mailbox',
  description:
    'Approve an Event for becoming a Scene, or take it out of the mailbox. It stays a memory either way.',
  role: 'owner',
  effect: 'changes',
  input: z.object({ event_id: identifier, status: z.enum(MAILBOX_STATES) }),
  output: writtenView,
  run: ({ event_id, status }, call) =>
    updateRecord(call.view.vault, asEvent(editableRecord(call, event_id)), {
      fields: { mailbox: status === 'pending' ? undefined : status },
    }),
});

const saveDraft = defineOperation({
  name: 'save_event_mailbox_draft',
  description: "Save a draft of the Scene that an approved Event is to become. The Event's text stays.",
  ...forAgents,
  effect: 'changes',
  renamed: { body_md: 'body', expected_revision: 'rev' },
  input: z.object({
    event_id: identifier,
    title: title.optional(),
    body: content,
    cues: cues.optional(),
    rev: z.string().optional(),
  }),
  output: writtenView,
  run: ({ event_id, rev, ...draft }, call) =>
    updateRecord(
      call.view.vault,
      approvedEvent(call, event_id),
      { fields: { scene_draft: { ...draft, body: requireText(draft.body) } } },
      rev,
    ),
});

const promoteEvent = defineOperation({
  name: 'promote_event_to_scene',
  description:
    'Make an approved Event a Scene with the same evidence. Read its messages first. What is left out comes from the draft, else the Event.',
  ...forAgents,
  effect: 'adds',
  renamed: { event_id: 'candidate_id', content: 'body' },
  input: z.object({
    candidate_id: identifier.describe("The Event's id"),
    title: title.optional(),
    body: content.optional(),
    cues: cues.optional(),
  }),
  output: writtenView,
  run: ({ candidate_id, ...draft }, call) => promote(call.view, approvedEvent(call, candidate_id), draft),
});

export const mailboxOperations = [list, read, review, saveDraft, promoteEvent];
