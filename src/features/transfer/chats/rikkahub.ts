import { digest } from '../../../base/hash.js';
import { type Found, type FoundMessage, guarded, leftOut, type Reading } from '../found.js';
import { type Loose, objects, string, unpacked } from '../loose.js';
import type { Database } from '../source/sqlite.js';
import { MACHINERY } from './chat-format.js';
import { attachmentAt, paragraphs, sideNamed } from './content.js';
import { assistantNames, type DatabaseFormat, settingsBeside } from './database-format.js';

/** Older versions name a part by its whole class, such as `me.rerere.ai.ui.UIMessagePart.Text`. */
const typeOf = ({ type }: Loose): string => String(type).replace(/.*\./, '').toLowerCase();

function messageOf(message: Loose, assistant: string | undefined, reading: Reading): FoundMessage | [] {
  const [role, parts] = [sideNamed(message.role), objects(message.parts)];
  if (!role) return [];
  const files = parts.filter((part) => /^(image|document|audio|video)$/.test(typeOf(part)));
  return {
    sourceId: string(message.id),
    role,
    speaker: role === 'assistant' ? assistant : undefined,
    time: message.createdAt,
    text: paragraphs(parts.filter((part) => typeOf(part) === 'text').map(({ text }) => string(text))),
    attachments: files.map(({ url, fileName }) => attachmentAt(reading, string(url) ?? '', string(fileName))),
  };
}

function* chatOf(
  database: Database,
  chat: Loose,
  assistant: string | undefined,
  reading: Reading,
): Generator<Found> {
  const conversation = String(chat.id);
  const rows = [
    ...database.rows('message_node', 'WHERE conversation_id = ? ORDER BY node_index', conversation),
  ];
  const [chosen, others]: [Loose[], Loose[]] = [[], []];
  // Before nodes had a table, they were a column of the conversation.
  for (const node of rows.length > 0 ? rows : objects(unpacked(chat.nodes))) {
    if (!Array.isArray(unpacked(node.messages))) throw new RangeError('Its messages are not valid JSON.');
    const versions = objects(unpacked(node.messages));
    const selected = versions[Number(node.select_index ?? node.selectIndex ?? 0)] ?? versions.at(-1);
    for (const version of versions) (version === selected ? chosen : others).push(version);
  }
  const read = (some: Loose[]): FoundMessage[] => some.flatMap((each) => messageOf(each, assistant, reading));
  const [messages, abandoned, title] = [read(chosen), read(others), string(chat.title)];
  yield leftOut(MACHINERY, chosen.length - messages.length);
  yield {
    type: 'chat',
    source: 'rikkahub',
    conversation,
    title,
    started: chat.create_at,
    messages,
    abandoned,
  };
}

export const rikkaHub: DatabaseFormat = {
  name: 'RikkaHub',
  matches: (database) => database.has('ConversationEntity'),
  async *read(database, file, reading) {
    const assistants = assistantNames(await settingsBeside(reading, file));
    for (const chat of database.rows('ConversationEntity'))
      yield* guarded(`conversation ${chat.title || chat.id}`, () =>
        chatOf(database, chat, assistants.get(chat.assistant_id), reading),
      );
    for (const { content } of database.rows('MemoryEntity')) {
      const body = string(content);
      // Row numbers start again on each phone, so they name nothing.
      if (body) yield { type: 'record', kind: 'memory', source: 'rikkahub', sourceId: digest(body, 7), body };
    }
  },
};
