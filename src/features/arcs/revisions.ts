import { leadsTo } from '../../access/backlinks.js';
import { bodyHash } from '../../vault/ids.js';
import type { VaultRecord } from '../../vault/record.js';
import type { Vault } from '../../vault/vault.js';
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

/** The ids that the prose links to. */
export function citedIn({ catalog }: Vault, body: string): Set<string> {
  const links = paragraphsOf(body).flatMap((paragraph) => paragraph.links);
  return new Set(links.map((link) => catalog.resolve(link)?.id ?? link.id ?? ''));
}

/**
 * By id, the hash of each material that the prose knows. Prose written by hand has no hashes: it is taken to
 * know what it links to, and what is no newer than itself.
 */
export function writtenFrom(vault: Vault, arc: Arc): Map<string, string> {
  const { material_hashes, written } = arc.fields;
  if (arc.body === '') return new Map();
  if (material_hashes.length > 0)
    return new Map(material_hashes.map((line) => [line.replace(/^\S+ /, ''), line.replace(/ .*/, '')]));
  const [cited, day] = [citedIn(vault, arc.body), written?.slice(0, 10) ?? arc.date];
  return new Map(
    materialsOf(vault, arc)
      .filter(({ id, date = '' }) => cited.has(id) || (day !== undefined && date <= day))
      .map((material) => [material.id, materialHash(material)]),
  );
}

export function driftOf(vault: Vault, arc: Arc): Drift {
  const [materials, known] = [materialsOf(vault, arc), writtenFrom(vault, arc)];
  const present = new Set(materials.map(({ id }) => id));
  return {
    added: materials.filter(({ id }) => !known.has(id)),
    changed: materials.filter((item) => known.has(item.id) && known.get(item.id) !== materialHash(item)),
    removed: [...known.keys()].filter((id) => !present.has(id)),
  };
}

/** `collecting` has no prose yet. `stale` is what the revision box lists. */
export function volumeState(vault: Vault, arc: Arc): 'collecting' | 'current' | 'stale' {
  if (arc.body === '') return 'collecting';
  return Object.values(driftOf(vault, arc)).some((list) => list.length > 0) ? 'stale' : 'current';
}

/** Whether some volume was written from the record. Such an Event must not be rewritten. */
export function usedInVolume(vault: Vault, record: VaultRecord): boolean {
  // Prose written by hand does not say what it used, so it may have used whatever its Arc lists.
  const mayTell = ({ body, fields }: Arc): boolean =>
    body !== '' &&
    fields.material_hashes.length === 0 &&
    fields.materials.some((link) => leadsTo(vault.catalog, link, record));
  return arcsHolding(vault, record).some((arc) => mayTell(arc) || writtenFrom(vault, arc).has(record.id));
}
