import { z } from 'zod';
import { findMessage } from '../../access/find.js';
import { readMessages, searchMessages } from '../../access/search-messages.js';
import { clip, compareText, oneLine } from '../../base/text.js';
import { count, identifier, query, several } from '../../operations/arguments.js';
import { defineOperation } from '../../operations/operation.js';
import { briefView, messageView, viewBrief, viewMessage } from '../../operations/views.js';
import { dayRange } from '../../vault/day-range.js';
import { ROLES } from '../../vault/transcript/message.js';
import { placeInput, viewAt } from '../projects/index.js';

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
    const range = dayRange(input, call.view.settings.time_zone);
    const hits = await searchMessages(await viewAt(call, input), { ...input, ...range });
    return { hits: hits.map(viewMessage) };
  },
});

const readAround = defineOperation({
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
  run: ({ ids, neighbor_before, neighbor_after }, { view }) => ({
    messages: readMessages(view, ids, neighbor_before, neighbor_after).map(viewMessage),
  }),
});

export const messageOperations = [search, readAround];

const headView = z.object({
  conversation: z.string(),
  title: z.string().optional(),
  source: z.string(),
  space: z.string(),
  messages_count: z.number(),
});

const list = defineOperation({
  name: 'conversation_list',
  description: 'The archived conversations, the one that went on last first.',
  role: 'owner',
  effect: 'reads',
  input: z.object({ offset: count(0, Number.MAX_SAFE_INTEGER).default(0), limit: count(1, 200).default(40) }),
  output: z.object({
    items: z.array(
      headView.extend({
        id: z.string().describe("Its first message's"),
        time: z.string(),
        opening: z.string(),
      }),
    ),
    total: z.number(),
  }),
  run({ offset, limit }, { view }) {
    // Dated by their files, since putting every conversation's messages in order would take long.
    const dated = view
      .conversations()

      .map((of) => ({ of, at: Math.max(...of.files.map(({ messages }) => messages.at(-1)?.at ?? 0)) }))
      .sort((a, b) => b.at - a.at || compareText(a.of.key, b.of.key));
    const items = dated.slice(offset, offset + limit).flatMap(({ of: { head, messages } }) => {
      const [first, last] = [messages[0], messages.at(-1)];
      if (!first || !last) return [];
      const opening = clip(
        oneLine((messages.find(({ role }) => role === 'user') ?? first).text.slice(0, 600)),
        160,
      );
      return { ...head, messages_count: messages.length, id: first.id, time: last.time, opening };
    });
    return { items, total: dated.length };
  },
});

const read = defineOperation({
  name: 'conversation_read',
  description: 'A stretch of the conversation around one message, with the memories that cite each message.',
  role: 'owner',
  effect: 'reads',
  input: z.object({ id: identifier, before: count(0, 2000).default(10), after: count(0, 2000).default(40) }),
  output: headView.extend({
    messages: z.array(messageView.extend({ cited_by: z.array(briefView) })),
    earlier: z.number(),
    later: z.number(),
    last_id: z.string(),
  }),
  run({ id, before, after }, { view }) {
    const message = findMessage(view, id);
    const conversation = view.conversation(message.head);
    const at = conversation?.positionOf(message) ?? -1;
    const total = conversation?.messages.length ?? 0;
    const visible = view.accepts();
    return {
      ...(conversation ?? message).head,
      messages_count: total,
      messages: view.around(message, before, after).map((shown) => ({
        ...viewMessage(shown),
        cited_by: view.citing(shown.id).filter(visible).map(viewBrief),
      })),
      earlier: Math.max(0, at - before),
      later: at === -1 ? 0 : Math.max(0, total - at - after - 1),
      last_id: conversation?.messages.at(-1)?.id ?? id,
    };
  },
});

export const conversationOperations = [list, read];
