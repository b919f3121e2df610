import { MultiMap } from '../base/multi-map.js';
import type { Catalog } from '../vault/catalog.js';
import { stemOf } from '../vault/layout.js';
import type { Link } from '../vault/links.js';
import { isKind, type RecordOf, type VaultRecord } from '../vault/record.js';

type Holder = 'arc' | 'event' | 'relation';

function linksIn(record: VaultRecord): (Link | undefined)[] {
  if (isKind(record, 'arc')) return record.fields.materials;
  if (isKind(record, 'event')) return [record.fields.arc, ...record.fields.supersedes];
  return isKind(record, 'relation') ? [record.fields.from, record.fields.to] : [];
}

const namesIn = (record: VaultRecord): string[] =>
  linksIn(record).flatMap((link) => (link ? [link.id ?? '', stemOf(link.path ?? '')] : []));

const indexes = new WeakMap<Catalog, MultiMap<string, VaultRecord>>();

/** From an id or a file's name to the records that link to it. Built on first use, and then kept current. */
function indexOf(catalog: Catalog): MultiMap<string, VaultRecord> {
  const known = indexes.get(catalog);
  if (known) return known;
  const index = new MultiMap<string, VaultRecord>();
  const add = (record: VaultRecord): void => {
    for (const name of namesIn(record)) index.add(name, record);
  };
  for (const record of catalog.all()) add(record);
  catalog.changed.on(({ before, after }) => {
    if (before) for (const name of namesIn(before)) index.delete(name, before);
    if (after) add(after);
  });
  indexes.set(catalog, index);
  return index;
}

export function leadsTo(catalog: Catalog, link: Link | undefined, target: VaultRecord): boolean {
  const near = link && (link.id === target.id || stemOf(link.path ?? '') === stemOf(target.path));
  return Boolean(near) && catalog.resolve(link ?? {})?.id === target.id;
}

/** The records of one kind, in any status, among whose chosen links is one to the target. */
export function linkingTo<K extends Holder>(
  catalog: Catalog,
  target: VaultRecord,
  kind: K,
  linksOf: (holder: RecordOf<K>) => readonly (Link | undefined)[],
): RecordOf<K>[] {
  const index = indexOf(catalog);
  return [...new Set([...index.get(target.id), ...index.get(stemOf(target.path))])]
    .filter((holder) => isKind(holder, kind))
    .filter((holder) => linksOf(holder).some((link) => leadsTo(catalog, link, target)));
}
