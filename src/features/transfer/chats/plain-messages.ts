import { digest } from '../../../base/hash.js';
import { isObject } from '../../../base/json.js';
import { tidyKeys } from '../../../vault/schemas/values.js';
import { type Found, type FoundMessage, leftOut, type Reading, skipped } from '../found.js';
import { array, groupBy, type Loose, object, string } from '../loose.js';
import { faultOf } from '../source/json-items.js';
import { bareName } from '../source/source.js';
import { epochOf } from '../times.js';
import { type JsonFormat, MACHINERY } from './chat-format.js';
import { imagesIn, roleNamed, sideNamed, spokenText } from './content.js';

const tidy = (value: unknown): Loose => object(tidyKeys(value));
const roleOf = (message: Loose): unknown =>
  message.role ?? message.from ?? message.sender ?? object(message.author).role ?? message.author;
const contentOf = (message: Loose): unknown =>
  message.content ?? message.text ?? message.value ?? message.parts ?? message.message;
const timeOf = (holder: Loose): unknown =>
  holder.time ??
  holder.timestamp ??
  holder.created_at ??
  holder.createdat ??
  holder.create_time ??
  holder.date;
const listOf = (chat: Loose): unknown[] => array(chat.messages ?? chat.events ?? chat.conversations);
const isMessage = (value: unknown): boolean =>
  roleNamed(roleOf(tidy(value))) !== undefined && contentOf(tidy(value)) !== undefined;
const holdsMessages = (value: unknown): boolean => listOf(tidy(value)).some(isMessage);

/** Names a chat that has no id by its opening, which a renamed or longer copy still has. */
export function openingOf(messages: readonly FoundMessage[]): string {
  const opening = messages.slice(0, 2).map(({ role, text }) => [role, text.trim()]);
  return `chat-${digest(JSON.stringify([opening, epochOf(messages[0]?.time)]), 12)}`;
}

function* chatOf(chat: Loose, where: string, fallbackTitle: string, reading: Reading): Generator<Found> {
  const messages: FoundMessage[] = [];
  for (const [index, message] of listOf(chat).map(tidy).entries()) {
    const [role, content] = [sideNamed(roleOf(message)), contentOf(message)];
    if (role)
      messages.push({
        sourceId: string(message.id ?? message.message_id),
        role,
        speaker: string(message.speaker ?? message.name),
        time: timeOf(message),
        text: spokenText(content),
        attachments: imagesIn(content, reading),
      });
    else if (roleNamed(roleOf(message))) yield leftOut(MACHINERY);
    else yield skipped(`${where}message ${index + 1}`, 'Its role is none of user, assistant, system, tool.');
  }
  yield {
    type: 'chat',
    source: 'messages',
    conversation: string(chat.conversation_id ?? chat.session_id ?? chat.id) ?? openingOf(messages),
    title: string(chat.title ?? chat.name) ?? fallbackTitle,
    started: timeOf(chat),
    messages,
  };
}

/** Messages as chat APIs take them: a bare list, or one or more objects that each hold a list. */
export const plainMessages: JsonFormat = {
  name: 'a messages array',
  matches: (item) => isMessage(item) || holdsMessages(item) || listOf(item).some(holdsMessages),
  async *read(items, file, reading) {
    const title = bareName(file.path);
    const bare: Loose[] = [];
    for await (const item of items) {
      const value = tidy(item.value);
      const chats = listOf(value).some(holdsMessages) ? listOf(value).map(tidy) : [value];
      if (!isObject(item.value)) yield skipped(item.where, faultOf(item));
      else if (roleOf(value) !== undefined && !holdsMessages(value)) bare.push(value);
      else if (listOf(value).length === 0) yield skipped(item.where, 'It holds no messages.');
      else for (const chat of chats) yield* chatOf(chat, `${item.where}, `, title, reading);
    }
    const sessions = groupBy(
      bare,
      (line) => line.conversation_id ?? line.conversation ?? line.session_id ?? '',
    );
    for (const [id, messages] of sessions) yield* chatOf({ id, messages }, '', title, reading);
  },
};
