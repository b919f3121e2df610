import { digest } from '../../../base/hash.js';
import { RELATION_TYPES, type RelationType } from '../../relations/index.js';
import { type BackupFormat, soundItems } from '../chats/chat-format.js';
import { type Found, type FoundRecord, leftOut, type RecordName, skipped } from '../found.js';
import { groupBy, type Loose, objects, string, strings } from '../loose.js';
import { datesOf, epochOf } from '../times.js';

const source = 'operit';

/** A link's type is free text. These are the ones that Operit suggests, and that a relation can say. */
const RELATIONS: ReadonlyMap<string, RelationType> = new Map([
  ...RELATION_TYPES.map((type) => [type, type] as const),
  ['follows', 'continues'],
  ['updates', 'continues'],
  ['corrects', 'continues'],
  ['contradicts', 'contrasts_with'],
  ['related', 'echoes'],
]);

const scene = (uuid: unknown): RecordName => ({ kind: 'scene', source, sourceId: String(uuid) });

function sceneOf(memory: Loose, body: string, links: readonly Loose[], zone: string): FoundRecord {
  const { uuid, title, createdAt, tagNames, folderPath, importance, credibility } = memory;
  return {
    type: 'record',
    ...scene(string(uuid) ?? digest(body, 7)),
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

/** `made` has the time of each imported memory. */
function relationOf(link: Loose, made: ReadonlyMap<unknown, number>): Found {
  const type = String(link.type).trim().toLowerCase();
  const [relation, ends] = [RELATIONS.get(type), [link.sourceUuid, link.targetUuid]];
  if (!relation || ends[0] === ends[1] || !ends.every((end) => made.has(end)))
    return leftOut('links that no relation can say, which stay under their Scene\'s key "links"');
  // Models write these in either direction, and such a relation runs from the earlier Scene to the later.
  if (relation === 'continues' || relation === 'resolves')
    ends.sort((a, b) => (made.get(a) ?? 0) - (made.get(b) ?? 0));
  const [from, to] = [scene(ends[0]), scene(ends[1])];
  // Related memories need not echo each other, so the person decides.
  const review = type === 'related' ? 'pending' : 'accepted';
  return { type: 'relation', source, relation, from, to, reason: string(link.description), review };
}

/** Each memory becomes a Scene, word for word, with all its links as a key of it. */
export const operit: BackupFormat = {
  name: 'Operit',
  matches: (outline) =>
    Array.isArray(outline.memories) &&
    ('exportDate' in outline || 'links' in outline || objects(outline.memories).some((one) => 'uuid' in one)),
  async *read({ outline, items }, _file, { zone }) {
    const [links, faults, made]: [Loose[], Found[], Map<unknown, number>] = [[], [], new Map()];
    for await (const link of soundItems(items(outline.links, 'link'), faults)) links.push(link);
    const bySource = groupBy(links, ({ sourceUuid }) => sourceUuid);
    for await (const memory of soundItems(items(outline.memories, 'memory'), faults)) {
      const body = string(memory.content) ?? string(memory.title);
      if (body?.trim()) {
        made.set(memory.uuid, epochOf(memory.createdAt));
        yield sceneOf(memory, body, bySource.get(String(memory.uuid)) ?? [], zone);
      } else faults.push(skipped(`memory ${string(memory.uuid) ?? 'with no id'}`, 'It has no content.'));
    }
    for (const link of links) yield relationOf(link, made);
    yield* faults;
  },
};
