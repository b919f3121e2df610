import { type RecordHit, searchRecords } from '../../access/search-records.js';
import type { View } from '../../access/view.js';
import { queryWords } from '../../search/query-terms.js';
import type { DayRange } from '../../vault/day-range.js';
import { kindsWith } from '../../vault/kinds.js';
import type { VaultRecord } from '../../vault/record.js';
import { namesOf } from './find-arc.js';
import { type Arc, admits, materialsOf } from './materials.js';

export interface ThemeSearch extends DayRange {
  /** Default: the Arc's names. */
  theme?: string | undefined;
  /** What it holds, or was made to give up, is left out. */
  arc?: Arc | undefined;
  limit: number;
}

export interface ThemeHit extends RecordHit {
  /** Whether it has every word of the theme, or of one of the Arc's names. The others call for a closer look. */
  sure: boolean;
}

/** Materials for a theme, the sure ones first. It takes no chat model. */
export async function findMaterials(view: View, search: ThemeSearch): Promise<ThemeHit[]> {
  const { arc, theme, limit, since, until } = search;
  const names = theme?.trim() ? theme.split(/[,，、;；]/) : arc ? namesOf(arc) : [];
  const wordings = names
    .map((name) => queryWords(name).flatMap(({ terms }) => terms))
    .filter(({ length }) => length);
  const isSure = (record: VaultRecord): boolean =>
    wordings.some((terms) => terms.every((term) => view.index.records.contains(record, term)));
  const held = new Set(arc ? materialsOf(view, arc) : []);

  const hits = await searchRecords(view.inSpace(arc?.space), {
    query: names.join('\n'),
    kinds: kindsWith('material'),
    since,
    until,
    limit: 2 * limit + held.size + (arc?.fields.excluded.length ?? 0),
  });
  return hits
    .filter(({ item }) => !held.has(item) && (!arc || admits(view, arc, item)))
    .map((hit) => ({ ...hit, sure: isSure(hit.item) }))
    .sort((a, b) => Number(b.sure) - Number(a.sure))
    .slice(0, limit);
}
