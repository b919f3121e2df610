import { leadsTo } from '../../access/record-indexes.js';
import type { View } from '../../access/view.js';
import { compareText } from '../../base/text.js';
import { KINDS } from '../../vault/kinds.js';
import { byNewest, EVERY_SPACE, isKind, type RecordOf, type VaultRecord } from '../../vault/record.js';

export type Arc = RecordOf<'arc'>;

/** The Events that took a superseded one's place, however often that has happened since. */
export function successors(view: View, record: VaultRecord, seen = new Set<VaultRecord>()): VaultRecord[] {
  if (record.status !== 'superseded') return [record];
  if (seen.has(record)) return [];
  seen.add(record);
  return view
    .linkingTo(record, 'event', ({ fields }) => fields.supersedes)
    .flatMap((next) => successors(view, next, seen));
}

/** The record, and the Events whose place it took. */
function lineage(view: View, record: VaultRecord): VaultRecord[] {
  const found = new Set([record]);
  for (const item of found)
    for (const link of isKind(item, 'event') ? item.fields.supersedes : []) {
      const earlier = view.resolve(link);
      if (earlier?.status === 'superseded') found.add(earlier);
    }
  return [...found];
}

/** Why a record cannot be a material of an Arc in the space, if it cannot. */
export function unfitAsMaterial(view: View, space: string, record: VaultRecord): string | undefined {
  if (!KINDS[record.kind].material)
    return `is a ${record.kind}; materials are Scenes, Events, diary entries and uploads`;
  if (record.space !== space && record.space !== EVERY_SPACE) return 'belongs to another space';
  if (record.status === 'deleted' || record.status === 'superseded') return `is ${record.status}`;
  if (record.conflictOf) return 'is one side of a sync conflict';
  return view.isSealed(record) ? 'is sealed' : undefined;
}

export function admits(view: View, arc: Arc, record: VaultRecord): boolean {
  return (
    !unfitAsMaterial(view, arc.space, record) &&
    !arc.fields.excluded.some((link) => leadsTo(view, link, record))
  );
}

export const byOldest = (a: VaultRecord, b: VaultRecord): number => byNewest(b, a);

/** The Arc's own list in its order, then the Events filed into it by date; without what cannot be read now. */
export function materialsOf(view: View, arc: Arc): VaultRecord[] {
  const listed = arc.fields.materials.flatMap((link) => view.resolve(link) ?? []);
  const filed = view.linkingTo(arc, 'event', ({ fields }) => [fields.arc]).sort(byOldest);
  const current = [...listed, ...filed].flatMap((record) => successors(view, record));
  return [...new Set(current)].filter((record) => admits(view, arc, record));
}

/** The Arcs, of any status but deleted, that have the record as a material. */
export function arcsHolding(view: View, record: VaultRecord): Arc[] {
  const arcs = lineage(view, record).flatMap((item) => {
    const filed = isKind(item, 'event') && item.fields.arc ? view.resolve(item.fields.arc) : undefined;
    const listing = view.linkingTo(item, 'arc', ({ fields }) => fields.materials);
    return filed && isKind(filed, 'arc') ? [...listing, filed] : listing;
  });
  return [...new Set(arcs)]
    .filter((arc) => arc.status !== 'deleted' && !arc.conflictOf && admits(view, arc, record))
    .sort((a, b) => compareText(a.id, b.id));
}

/** The first and last day that the records have. */
export function spanOf(records: readonly VaultRecord[]): { since: string | null; until: string | null } {
  const days = records.flatMap(({ date }) => date ?? []).sort();
  return { since: days[0] ?? null, until: days.at(-1) ?? null };
}
