import { z } from 'zod';
import { calendarIn, mapping, text, tidyKeys } from '../../../vault/schemas/values.js';
import { ROLES } from '../../../vault/transcript/message.js';
import { type FoundChat, skipped } from '../found.js';
import { object } from '../loose.js';
import { faultOf } from '../source/json-items.js';
import type { JsonFormat } from './chat-format.js';
import { roleNamed } from './content.js';

/** Lines are gathered by conversation up to this much text, so that interleaved ones need few writes. */
const HELD_CHARS = 16 << 20;
const LINE_OVERHEAD_CHARS = 200;

const lineSchema = (zone: string) =>
  mapping({
    conversation: text.transform((name) => name.normalize('NFC')),
    id: text.optional(),
    role: text.transform((role) => roleNamed(role) ?? role).pipe(z.enum(ROLES)),
    speaker: text.optional(),
    time: calendarIn(zone).time,
    text: z.union([z.string(), z.number().transform(String)], {
      error: 'Expected the words of the message.',
    }),
  });

/** Our own format: one message a line. A bad line is reported, and the others arrive. */
export const chatJsonl: JsonFormat = {
  name: 'chat JSONL',
  matches(item) {
    const line = object(tidyKeys(item));
    return 'conversation' in line && 'text' in line;
  },
  async *read(items, _file, { zone }) {
    const schema = lineSchema(zone);
    const chats = new Map<string, FoundChat>();
    let held = 0;
    for await (const item of items) {
      const parsed = schema.safeParse(item.value, { reportInput: true });
      if (!parsed.success) {
        const { path = [], message = '', input } = parsed.error.issues[0] ?? {};
        const cause = input === undefined ? 'It is missing or empty.' : message;
        yield skipped(item.where, path.length > 0 ? `${path.join('.')}: ${cause}` : faultOf(item));
        continue;
      }
      const { conversation, id, ...message } = parsed.data;
      const chat = chats.get(conversation) ?? { type: 'chat', source: 'jsonl', conversation, messages: [] };
      chats.set(conversation, chat);
      chat.messages.push({ ...message, sourceId: id });
      held += message.text.length + LINE_OVERHEAD_CHARS;
      if (held < HELD_CHARS) continue;
      yield* chats.values();
      chats.clear();
      held = 0;
    }
    yield* chats.values();
  },
};
