import { z } from 'zod';
import { dayRange } from '../memory/day-range.js';
import { readMessages, searchMessages } from '../memory/find-messages.js';
import { ROLES } from '../vault/transcript/message.js';
import { count, identifier, query, several } from './arguments.js';
import { defineOperation } from './operation.js';
import { placeInput, scopeAt } from './place.js';
import { messageView, viewMessage } from './views.js';

const search = defineOperation({
  name: 'source_message_search',
  description: 'Search what was actually said in archived chats, best first.',
  role: 'agent',
  tool: true,
  effect: 'reads',
  input: z.object({
    query: query.optional(),
    role: z.enum(ROLES).optional(),
    speaker: z.string().optional(),
    date: z.string().optional().describe('A day, a month, or FROM..TO'),
    limit: count(1, 1000).default(10),
    conversation: z.string().optional().meta({ advanced: true }),
    ...placeInput,
  }),
  output: z.object({ hits: z.array(messageView) }),
  async run(input, call) {
    const range = dayRange(input, call.vault.settings.time_zone);
    const hits = await searchMessages(call.index, await scopeAt(call, input), { ...input, ...range });
    return { hits: hits.map(viewMessage) };
  },
});

const read = defineOperation({
  name: 'source_message_read',
  description: 'Read archived messages by id, with their neighbours.',
  role: 'agent',
  tool: true,
  effect: 'reads',
  input: z.object({
    ids: several(identifier, 200),
    neighbor_before: count(0, 100).default(0),
    neighbor_after: count(0, 100).default(0),
  }),
  output: z.object({ messages: z.array(messageView) }),
  run: ({ ids, neighbor_before, neighbor_after }, { vault, scope }) => ({
    messages: readMessages(vault, scope, ids, neighbor_before, neighbor_after).map(viewMessage),
  }),
});

export const messageOperations = [search, read];
