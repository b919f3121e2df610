import {
  type Found,
  type FoundAttachment,
  type FoundMessage,
  guarded,
  leftOut,
  type Reading,
} from '../found.js';
import { type Loose, object, objects, string, unpacked } from '../loose.js';
import type { Database } from '../source/sqlite.js';
import { epochOf } from '../times.js';
import { currentBranch, type TreeNode } from './branches.js';
import { cherryStudio } from './cherry-studio.js';
import { attachmentAt, paragraphs, sideNamed } from './content.js';
import type { DatabaseFormat } from './database-format.js';

function wordsOf({ type, text, data }: Loose): string | undefined {
  if (type === 'text') return string(text);
  return type === 'data-code' ? string(object(data).content) : undefined;
}

const fileOf = ({ url, filename, mediaType }: Loose, reading: Reading): FoundAttachment => ({
  type: string(mediaType),
  ...attachmentAt(reading, string(url) ?? '', string(filename)),
});

function messageOf(row: Loose, assistant: string | undefined, reading: Reading): FoundMessage | undefined {
  const [role, { parts }] = [sideNamed(row.role), object(unpacked(row.data))];
  if (!role) return undefined;
  if (!Array.isArray(parts)) throw new RangeError('One of its messages has no list of "parts".');
  return {
    sourceId: string(row.id),
    role,
    speaker: role === 'assistant' ? assistant : undefined,
    time: row.created_at,
    text: paragraphs(objects(parts).map(wordsOf)),
    attachments: objects(parts).flatMap((part) => (part.type === 'file' ? fileOf(part, reading) : [])),
  };
}

function topicOf(
  database: Database,
  topic: Loose,
  assistant: string | undefined,
  reading: Reading,
): Iterable<Found> {
  const conversation = String(topic.id);
  const nodes = [...database.rows('message', 'WHERE topic_id = ?', conversation)].map(
    (row): TreeNode => ({
      id: String(row.id),
      parent: string(row.parent_id),
      at: () => epochOf(row.created_at),
      message: row.role === 'root' || row.deleted_at ? null : messageOf(row, assistant, reading),
    }),
  );
  const chat = {
    source: 'cherry-studio',
    conversation,
    title: string(topic.name),
    started: topic.created_at,
  };
  return currentBranch(chat, nodes, string(topic.active_node_id));
}

/** `Data/cherrystudio.sqlite`, in backups of version 7. The providers' keys lie in other tables, which are not read. */
export const cherryDatabase: DatabaseFormat = {
  name: cherryStudio.name,
  matches: (database) =>
    database.has('topic') &&
    database.has('message') &&
    [...database.rows('topic', 'LIMIT 1')].every((topic) => 'active_node_id' in topic),
  async *read(database, _file, reading) {
    const assistants = new Map([...database.rows('assistant')].map(({ id, name }) => [id, string(name)]));
    for (const topic of database.rows('topic')) {
      if (topic.deleted_at) yield leftOut('deleted conversations');
      else
        yield* guarded(`topic ${topic.name || topic.id}`, () =>
          topicOf(database, topic, assistants.get(topic.assistant_id), reading),
        );
    }
    yield leftOut("sessions of Cherry Studio's agents", [...database.rows('agent_session')].length);
  },
};
