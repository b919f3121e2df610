import { leadsTo } from '../../access/record-indexes.js';
import type { View } from '../../access/view.js';
import { bodyHash } from '../../vault/ids.js';
import type { VaultRecord } from '../../vault/record.js';
import { type Arc, arcsHolding, materialsOf } from './materials.js';
import { paragraphsOf } from './prose.js';

/** How the materials differ from those that the prose was written from. */
export interface Drift {
  added: VaultRecord[];
  changed: VaultRecord[];
  /** Ids. */
  removed: string[];
}

export const materialHash = ({ date, body }: VaultRecord): string => bodyHash(`${date ?? ''}\n${body}`);

/** Whether its prose only introduces it: it was saved, but not as a volume, and tells no material. */
export const isIntroduced = ({ fields }: Arc): boolean =>
  fields.written_by !== undefined && !fields.written && fields.material_hashes.length === 0;

/** The ids that the prose links to. */
export function citedIn(view: View, body: string): Set<string> {
  const links = paragraphsOf(body).flatMap((paragraph) => paragraph.links);
  return new Set(links.map((link) => view.resolve(link)?.id ?? link.id ?? ''));
}

/**
 * By id, the hash of each material that the prose knows. Prose written by hand has no hashes: it is taken to
 * know what it links to, and what is no newer than itself.
 */
export function writtenFrom(view: View, arc: Arc): Map<string, string> {
  const { material_hashes, written } = arc.fields;
  if (arc.body === '' || isIntroduced(arc)) return new Map();
  if (material_hashes.length > 0)
    return new Map(material_hashes.map((line) => [line.replace(/^\S+ /, ''), line.replace(/ .*/, '')]));
  const [cited, day] = [citedIn(view, arc.body), written?.slice(0, 10) ?? arc.date];
  return new Map(
    materialsOf(view, arc)
      .filter(({ id, date = '' }) => cited.has(id) || (day !== undefined && date <= day))
      .map((material) => [material.id, materialHash(material)]),
  );
}

export const volumeSources = (view: View, arc: Arc): string[] => [...writtenFrom(view, arc).keys()];

export function driftOf(view: View, arc: Arc): Drift {
  const [materials, known] = [materialsOf(view, arc), writtenFrom(view, arc)];
  const present = new Set(materials.map(({ id }) => id));
  return {
    added: materials.filter(({ id }) => !known.has(id)),
    changed: materials.filter((item) => known.has(item.id) && known.get(item.id) !== materialHash(item)),
    removed: [...known.keys()].filter((id) => !present.has(id)),
  };
}

/** `collecting` has no prose yet, or only an introduction. `stale` is what the revision box lists. */
export function volumeState(view: View, arc: Arc): 'collecting' | 'current' | 'stale' {
  if (arc.body === '' || isIntroduced(arc)) return 'collecting';
  return Object.values(driftOf(view, arc)).some((list) => list.length > 0) ? 'stale' : 'current';
}

/** Whether some volume was written from the record. Such an Event must not be rewritten. */
export function usedInVolume(view: View, record: VaultRecord): boolean {
  // Prose written by hand does not say what it used, so it may have used whatever its Arc lists.
  const mayTell = ({ body, fields }: Arc): boolean =>
    body !== '' &&
    fields.material_hashes.length === 0 &&
    fields.materials.some((link) => leadsTo(view, link, record));
  return arcsHolding(view, record).some(
    (arc) => (mayTell(arc) && !isIntroduced(arc)) || writtenFrom(view, arc).has(record.id),
  );
}
