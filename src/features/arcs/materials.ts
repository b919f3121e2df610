import { leadsTo, linkingTo } from '../../access/backlinks.js';
import { compareText } from '../../base/text.js';
import type { Kind } from '../../vault/kinds.js';
import {
  byNewest,
  EVERY_SPACE,
  isKind,
  isSealed,
  type RecordOf,
  type VaultRecord,
} from '../../vault/record.js';
import type { Vault } from '../../vault/vault.js';

export type Arc = RecordOf<'arc'>;

export const MATERIAL_KINDS: readonly Kind[] = ['scene', 'event', 'diary', 'upload'];

/** The Events that took a superseded one's place, however often that has happened since. */
export function successors(vault: Vault, record: VaultRecord, seen = new Set<VaultRecord>()): VaultRecord[] {
  if (record.status !== 'superseded') return [record];
  if (seen.has(record)) return [];
  seen.add(record);
  return linkingTo(vault.catalog, record, 'event', ({ fields }) => fields.supersedes).flatMap((next) =>
    successors(vault, next, seen),
  );
}

/** The record, and the Events whose place it took. */
function lineage({ catalog }: Vault, record: VaultRecord): VaultRecord[] {
  const found = new Set([record]);
  for (const item of found)
    for (const link of isKind(item, 'event') ? item.fields.supersedes : []) {
      const earlier = catalog.resolve(link);
      if (earlier?.status === 'superseded') found.add(earlier);
    }
  return [...found];
}

/** Why a record cannot be a material of an Arc in the space, if it cannot. */
export function unfitAsMaterial(vault: Vault, space: string, record: VaultRecord): string | undefined {
  if (!MATERIAL_KINDS.includes(record.kind))
    return `is a ${record.kind}; materials are Scenes, Events, diary entries and uploads`;
  if (record.space !== space && record.space !== EVERY_SPACE) return 'belongs to another space';
  if (record.status === 'deleted' || record.status === 'superseded') return `is ${record.status}`;
  if (record.conflictOf) return 'is one side of a sync conflict';
  return isSealed(record, vault.clock.now()) ? 'is sealed' : undefined;
}

export function admits(vault: Vault, arc: Arc, record: VaultRecord): boolean {
  return (
    !unfitAsMaterial(vault, arc.space, record) &&
    !arc.fields.excluded.some((link) => leadsTo(vault.catalog, link, record))
  );
}

export const byOldest = (a: VaultRecord, b: VaultRecord): number => byNewest(b, a);

/** The Arc's own list in its order, then the Events filed into it by date; without what cannot be read now. */
export function materialsOf(vault: Vault, arc: Arc): VaultRecord[] {
  const { catalog } = vault;
  const listed = arc.fields.materials.flatMap((link) => catalog.resolve(link) ?? []);
  const filed = linkingTo(catalog, arc, 'event', ({ fields }) => [fields.arc]).sort(byOldest);
  const current = [...listed, ...filed].flatMap((record) => successors(vault, record));
  return [...new Set(current)].filter((record) => admits(vault, arc, record));
}

/** The Arcs, of any status but deleted, that have the record as a material. */
export function arcsHolding(vault: Vault, record: VaultRecord): Arc[] {
  const { catalog } = vault;
  const arcs = lineage(vault, record).flatMap((item) => {
    const filed = isKind(item, 'event') && item.fields.arc ? catalog.resolve(item.fields.arc) : undefined;
    const listing = linkingTo(catalog, item, 'arc', ({ fields }) => fields.materials);
    return filed && isKind(filed, 'arc') ? [...listing, filed] : listing;
  });
  return [...new Set(arcs)]
    .filter((arc) => arc.status !== 'deleted' && !arc.conflictOf && admits(vault, arc, record))
    .sort((a, b) => compareText(a.id, b.id));
}

/** The first and last day that the records have. */
export function spanOf(records: readonly VaultRecord[]): { since: string | null; until: string | null } {
  const days = records.flatMap(({ date }) => date ?? []).sort();
  return { since: days[0] ?? null, until: days.at(-1) ?? null };
}
