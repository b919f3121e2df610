import { withoutReasoning } from '../../../base/reasoning.js';
import {
  type Found,
  type FoundAttachment,
  type FoundMessage,
  guarded,
  leftOut,
  type Reading,
} from '../found.js';
import { groupBy, type Loose, object, objects, string, strings, unpacked } from '../loose.js';
import type { Database } from '../source/sqlite.js';
import { factsFrom } from '../stores/saved-memories.js';
import { type BackupFormat, MACHINERY, soundItems } from './chat-format.js';
import { attachmentAt, paragraphs, sideNamed } from './content.js';
import { assistantNames, type DatabaseFormat, settingsBeside } from './database-format.js';

/** How versions before message parts wrote a file into the text. */
const FILE_MARKER = /\n?\[(?:image|file):([^\]|\n]+)(?:\|([^\]|\n]*))?[^\]\n]*\]/g;
/** All that is held of a message in `chats.json` until its conversation is read. */
const MESSAGE_KEYS = ['id', 'conversationId', 'groupId', 'version', 'role', 'timestamp', 'content', 'parts'];

function messageOf(row: Loose, assistant: string | undefined, reading: Reading): FoundMessage | [] {
  const role = sideNamed(row.role);
  if (!role) return [];
  const parts = objects(row.parts);
  const attachments: FoundAttachment[] = parts
    .filter(({ kind }) => kind === 'image' || kind === 'file')
    .map(({ payload }) => object(unpacked(payload)))
    .map(({ uri, name }) => attachmentAt(reading, string(uri) ?? '', string(name)));
  const written = paragraphs(
    parts.filter(({ kind }) => kind === 'text').map(({ payload }) => string(payload)),
  );
  const text = (written || string(row.content) || '').replace(
    FILE_MARKER,
    (_all, path: string, name?: string) => {
      attachments.push(attachmentAt(reading, path, name));
      return '';
    },
  );
  const speaker = role === 'assistant' ? assistant : undefined;
  const spoken = role === 'assistant' ? withoutReasoning(text) : text;
  return { sourceId: string(row.id), role, speaker, time: row.timestamp, text: spoken, attachments };
}

/** A regenerated or edited message is another version in its group, and stands where the first one did. */
function* chatOf(
  chat: Loose,
  rows: Loose[],
  assistant: string | undefined,
  reading: Reading,
): Generator<Found> {
  const selections = object(unpacked(chat.versionSelections ?? chat.version_selections_json));
  const [chosen, others]: [Loose[], Loose[]] = [[], []];
  for (const [group, versions] of groupBy(rows, (row) => row.groupId ?? row.group_id ?? row.id)) {
    versions.sort((a, b) => Number(a.version ?? 0) - Number(b.version ?? 0));
    const selected = versions.find(({ version = 0 }) => version === selections[group]) ?? versions.at(-1);
    for (const version of versions) (version === selected ? chosen : others).push(version);
  }
  const read = (some: Loose[]): FoundMessage[] => some.flatMap((row) => messageOf(row, assistant, reading));
  const [messages, abandoned] = [read(chosen), read(others)];
  yield leftOut(MACHINERY, chosen.length - messages.length);
  const [conversation, started] = [String(chat.id), chat.createdAt ?? chat.created_at];
  yield {
    type: 'chat',
    source: 'kelivo',
    conversation,
    title: string(chat.title),
    started,
    messages,
    abandoned,
  };
}

/** Kelivo has an older and a newer kind of memory. A backup has each in a table, or in its settings. */
function* memoriesOf(settings: Loose, { zone }: Reading, database?: Database): Generator<Found> {
  const kept = (table: string, key: string): Loose[] => {
    const rows = [...(database?.rows(table) ?? [])].map((row) => ({
      ...object(unpacked(row.payload)),
      ...row,
    }));
    return rows.length > 0 ? rows : objects(unpacked(settings[key]));
  };
  const all = [
    ...kept('memory_entry_rows', 'memory_entries_v1'),
    ...kept('assistant_memory_rows', 'assistant_memories_v1'),
  ];
  const active = all.filter(({ status }) => (status ?? 'active') === 'active');
  const memories = active.map((row) => ({
    text: string(row.content),
    time: row.entry_updated_at ?? row.entry_created_at ?? row.updatedAt ?? row.createdAt,
  }));
  yield* factsFrom('kelivo', memories, zone);
  yield leftOut('archived memories', all.length - active.length);
  yield leftOut(
    "fields of Kelivo's profile",
    kept('user_profile_field_rows', 'user_profile_fields_v1').length,
  );
}

/** `chats.json`, in backups from before Kelivo kept its chats in SQLite. */
export const kelivoJson: BackupFormat = {
  name: 'Kelivo',
  matches: (outline) =>
    Array.isArray(outline.conversations) &&
    Array.isArray(outline.messages) &&
    objects(outline.messages).every((message) => 'conversationId' in message),
  async *read({ outline, items }, file, reading) {
    const settings = await settingsBeside(reading, file);
    const assistants = assistantNames(settings);
    const [all, faults]: [Loose[], Found[]] = [[], []];
    for await (const message of soundItems(items(outline.messages, 'message'), faults))
      all.push(Object.fromEntries(MESSAGE_KEYS.map((key) => [key, message[key]])));
    const byChat = groupBy(all, ({ conversationId }) => conversationId);
    for await (const chat of soundItems(items(outline.conversations, 'conversation'), faults)) {
      const order = new Map(strings(chat.messageIds).map((id, index) => [id, index]));
      const place = ({ id }: Loose): number => order.get(String(id)) ?? order.size;
      const rows = (byChat.get(String(chat.id)) ?? []).sort((a, b) => place(a) - place(b));
      yield* guarded(`conversation ${chat.title || chat.id}`, () =>
        chatOf(chat, rows, assistants.get(chat.assistantId), reading),
      );
    }
    yield* faults;
    yield* memoriesOf(settings, reading);
  },
};

export const kelivoDatabase: DatabaseFormat = {
  name: 'Kelivo',
  matches: (database) => database.has('conversation_rows') && database.has('message_rows'),
  async *read(database, file, reading) {
    const settings = await settingsBeside(reading, file);
    const assistants = assistantNames(settings);
    for (const chat of database.rows('conversation_rows'))
      yield* guarded(`conversation ${chat.title || chat.id}`, () => {
        const own = (table: string, order: string): Loose[] => [
          ...database.rows(table, `WHERE conversation_id = ? ORDER BY ${order}`, String(chat.id)),
        ];
        const parts = groupBy(own('message_part_rows', 'ordinal'), ({ revision_id }) => revision_id);
        const rows = own('message_rows', 'message_order').map((row) => ({
          ...row,
          parts: parts.get(String(row.id)),
        }));
        return chatOf(chat, rows, assistants.get(chat.assistant_id), reading);
      });
    yield* memoriesOf(settings, reading, database);
  },
};
