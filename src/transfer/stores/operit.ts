import { digest } from '../../base/hash.js';
import { eachItem, type JsonFormat } from '../chats/chat-format.js';
import { type FoundRecord, skipped } from '../found.js';
import { array, groupBy, type Loose, object, objects, string, strings } from '../loose.js';
import { datesOf } from '../times.js';

function sceneOf(memory: Loose, body: string, links: readonly Loose[], zone: string): FoundRecord {
  const { uuid, title, createdAt, tagNames, folderPath, importance, credibility } = memory;
  return {
    type: 'record',
    kind: 'scene',
    source: 'operit',
    sourceId: string(uuid) ?? digest(body, 7),
    title: string(title),
    body,
    fields: {
      ...datesOf(zone, undefined, createdAt),
      tags: strings(tagNames),
      folder: string(folderPath),
      importance,
      credibility,
      links: links.map(({ targetUuid, type, weight, description }) => ({
        to: targetUuid,
        type,
        weight,
        description,
      })),
    },
  };
}

/** Each memory becomes a Scene, word for word. Its links are of any type, so they are kept as a key of it. */
export const operit: JsonFormat = {
  name: 'Operit',
  matches: (item) =>
    Array.isArray(item.memories) &&
    ('exportDate' in item || 'links' in item || objects(item.memories).some((memory) => 'uuid' in memory)),
  read: eachItem(function* (backup, { zone }) {
    const links = groupBy(objects(backup.links), ({ sourceUuid }) => sourceUuid);
    for (const [index, memory] of array(backup.memories).map(object).entries()) {
      const body = string(memory.content) ?? string(memory.title);
      if (body?.trim()) yield sceneOf(memory, body, links.get(String(memory.uuid)) ?? [], zone);
      else yield skipped(`memory ${index + 1}`, 'It has no content.');
    }
  }),
};
