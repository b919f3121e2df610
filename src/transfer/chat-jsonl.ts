import { z } from 'zod';
import { tryParseJson } from '../base/json.js';
import { calendarIn, mapping, text, word } from '../vault/schemas/values.js';
import { ROLES } from '../vault/transcript/message.js';
import type { Found } from './import-chats.js';
import { numberedLines } from './lines.js';

const ROLE_NAMES: Record<string, string> = {
  human: 'user',
  用户: 'user',
  ai: 'assistant',
  bot: 'assistant',
  model: 'assistant',
  助手: 'assistant',
};

const lineSchema = (zone: string) =>
  mapping({
    conversation: text,
    id: text.optional(),
    role: word.transform((role) => ROLE_NAMES[role] ?? role).pipe(z.enum(ROLES)),
    speaker: text.optional(),
    time: calendarIn(zone).time,
    text: z.union([z.string(), z.number().transform(String)], {
      error: 'Expected the words of the message.',
    }),
  });

/** Reads chat JSONL: one message a line. A bad line is reported, and the others arrive. */
export async function* readChatJsonl(file: string, zone: string): AsyncGenerator<Found> {
  const schema = lineSchema(zone);
  for await (const [number, line] of numberedLines(file)) {
    if (line.trim() === '') continue;
    const value = tryParseJson(line.trim());
    const parsed = schema.safeParse(value, { reportInput: true });
    if (parsed.success) {
      const { conversation, id, ...message } = parsed.data;
      yield { source: 'jsonl', conversation, message: { ...message, sourceId: id } };
      continue;
    }
    const { path = [], message = '', input } = parsed.error.issues[0] ?? {};
    const cause = input === undefined ? 'It is missing or empty.' : message;
    const reason = path.length > 0 ? `${path.join('.')}: ${cause}` : 'This is not a JSON object.';
    yield { skipped: { where: `line ${number}`, reason } };
  }
}
