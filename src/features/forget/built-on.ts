import { linksIn } from '../../access/record-indexes.js';
import type { View } from '../../access/view.js';
import { MultiMap } from '../../base/multi-map.js';
import { forEachPaced } from '../../base/pacing.js';
import { parseLink } from '../../vault/links.js';
import type { VaultRecord } from '../../vault/record.js';

/** The records that cite or link to any of the ids, directly or through one another, nearest first. */
export async function builtOn(view: View, ids: ReadonlySet<string>): Promise<VaultRecord[]> {
  const citing = new MultiMap<string, VaultRecord>();
  const stems = new Map([...view.records()].map(({ id, path }) => [path.replace(/^.*\/|\.md$/g, ''), id]));
  await forEachPaced(view.records(), (record) => {
    const written = (record.body.match(/\[\[[^\]\n]{1,1000}\]\]/g) ?? []).map(parseLink);
    for (const { id = '', path = '' } of [...record.evidence, ...linksIn(record.fields), ...written])
      citing.add(
        ids.has(id) || view.get(id) ? id : (view.at(`${path}.md`)?.id ?? stems.get(path) ?? id),
        record,
      );
  });
  const reached = new Set(ids);
  const found: VaultRecord[] = [];
  for (const id of reached)
    for (const record of citing.get(id)) {
      if (!reached.has(record.id)) found.push(record);
      reached.add(record.id);
    }
  return found;
}
