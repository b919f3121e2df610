import { isObject } from '../../base/json.js';
import { MultiMap } from '../../base/multi-map.js';
import { forEachPaced } from '../../base/pacing.js';
import { type Link, parseLink } from '../../vault/links.js';
import type { VaultRecord } from '../../vault/record.js';
import type { Vault } from '../../vault/vault.js';

/** Every link among a kind's own keys, at any depth. */
function linksIn(value: unknown): Link[] {
  if (Array.isArray(value)) return value.flatMap(linksIn);
  if (!isObject(value)) return [];
  const own =
    typeof value.id === 'string' && typeof value.path === 'string'
      ? [{ id: value.id, path: value.path }]
      : [];
  return [...own, ...Object.values(value).flatMap(linksIn)];
}

/** The records that cite or link to any of the ids, directly or through one another, nearest first. */
export async function builtOn(vault: Vault, ids: ReadonlySet<string>): Promise<VaultRecord[]> {
  const citing = new MultiMap<string, VaultRecord>();
  const stems = new Map(
    [...vault.catalog.all()].map(({ id, path }) => [path.replace(/^.*\/|\.md$/g, ''), id]),
  );
  await forEachPaced(vault.catalog.all(), (record) => {
    const written = (record.body.match(/\[\[[^\]\n]{1,1000}\]\]/g) ?? []).map(parseLink);
    for (const { id = '', path = '' } of [...record.evidence, ...linksIn(record.fields), ...written])
      citing.add(
        ids.has(id) || vault.catalog.get(id)
          ? id
          : (vault.catalog.at(`${path}.md`)?.id ?? stems.get(path) ?? id),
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
