import { z } from 'zod';
import { count, identifier, kind } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { briefView, messageView, viewBrief, viewMessage, writtenView } from '../../operations/views.js';
import { byNewest } from '../../vault/record.js';
import { editMemory } from './edit.js';
import { editableRecord } from './editable.js';
import { evidenceOf } from './evidence.js';

const switched = { role: 'agent', feature: 'favorites', tool: 'favorites' } as const;

const read = defineOperation({
  name: 'read_favorites',
  description: 'Read the favourite memories, newest first.',
  ...switched,
  effect: 'reads',
  input: z.object({
    kind: z.enum(['all', ...kind.options]).default('all'),
    limit: count(1, 100).default(5),
    offset: count(0, 1_000_000).default(0),
    include_archived: z.boolean().optional(),
    with_evidence: z.boolean().optional(),
  }),
  output: z.object({
    items: z.array(
      briefView.extend({ status: z.string(), body: z.string(), evidence: z.array(messageView).optional() }),
    ),
    total: z.number(),
    next_offset: z.number().nullable(),
  }),
  run({ kind, limit, offset, include_archived, with_evidence }, { view }) {
    const kinds = kind === 'all' ? [] : [kind];
    const statuses = include_archived ? ['active', 'archived'] : undefined;
    const accept = view.accepts({ kinds, statuses, favorite: true });
    const found = [...view.records()].filter(accept).sort(byNewest);
    return {
      items: found.slice(offset, offset + limit).map((record) => ({
        ...viewBrief(record),
        status: record.status,
        body: record.body,
        ...(with_evidence && { evidence: evidenceOf(view, record).map(viewMessage) }),
      })),
      total: found.length,
      next_offset: offset + limit < found.length ? offset + limit : null,
    };
  },
});

const set = defineOperation({
  name: 'set_favorite',
  description: 'Mark a memory as a favourite, or unmark it. This never changes what is recalled.',
  ...switched,
  effect: 'changes',
  renamed: { id: 'identifier' },
  input: z.object({ identifier, favorite: z.boolean().default(true) }),
  output: writtenView.extend({ favorite: z.boolean() }),
  run: ({ identifier, favorite }, call) =>
    editMemory(call.view, editableRecord(call, identifier), { favorite }),
});

export const favoriteOperations = [read, set];
