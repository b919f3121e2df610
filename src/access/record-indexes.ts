import { isObject } from '../base/json.js';
import { MultiMap } from '../base/multi-map.js';
import { forEachPaced } from '../base/pacing.js';
import { fold } from '../search/tokenizer.js';
import type { Catalog, RecordChange } from '../vault/catalog.js';
import type { Kind } from '../vault/kinds.js';
import { stemOf } from '../vault/layout.js';
import type { Link } from '../vault/links.js';
import { possibleLinksOf } from '../vault/note-links.js';
import { byNewest, isKind, type RecordOf, type VaultRecord } from '../vault/record.js';

/** Beyond this many changes, sorting again is quicker than placing each. */
const MAX_PENDING = 500;

/** How many of the sorted records come before this one. */
function placeAmong(sorted: readonly VaultRecord[], record: Parameters<typeof byNewest>[0]): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const other = sorted[middle];
    if (other && byNewest(other, record) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

function follow(catalog: Catalog): () => readonly VaultRecord[] {
  let sorted: VaultRecord[] | undefined;
  let pending: RecordChange[] = [];
  catalog.changed.on((change) => {
    if (sorted && pending.push(change) > MAX_PENDING) [sorted, pending] = [undefined, []];
  });
  return () => {
    sorted ??= [...catalog.all()].sort(byNewest);
    for (const { before, after } of pending.splice(0)) {
      if (before) sorted.splice(sorted.indexOf(before, placeAmong(sorted, before)), 1);
      if (after) sorted.splice(placeAmong(sorted, after), 0, after);
    }
    return sorted;
  };
}

const orders = new WeakMap<Catalog, ReturnType<typeof follow>>();

/** Every record, newest first. The order is kept between calls, so that a page costs no sort. */
export function newestFirst(catalog: Catalog): readonly VaultRecord[] {
  const order = orders.get(catalog) ?? follow(catalog);
  orders.set(catalog, order);
  return order();
}

/** Every link among a kind's own keys, at any depth. */
export function linksIn(value: unknown): Link[] {
  if (Array.isArray(value)) return value.flatMap(linksIn);
  if (!isObject(value)) return [];
  const own =
    typeof value.id === 'string' && typeof value.path === 'string'
      ? [{ id: value.id, path: value.path }]
      : [];
  return [...own, ...Object.values(value).flatMap(linksIn)];
}

const namesIn = (record: VaultRecord): string[] => [
  ...linksIn(record.fields).flatMap(({ id = '', path = '' }) => [id, stemOf(path)]),
  ...possibleLinksOf(record).map((target) => fold(stemOf(target))),
];

interface Backlinks {
  /** From an id or a file's name to the records that link to it. */
  index: MultiMap<string, VaultRecord>;
  /** Each step enters one of the records that were there first. Later changes are entered as they come. */
  steps: Iterable<void>;
}

const backlinks = new WeakMap<Catalog, Backlinks>();

function backlinksOf(catalog: Catalog): Backlinks {
  const known = backlinks.get(catalog);
  if (known) return known;
  const index = new MultiMap<string, VaultRecord>();
  const add = (record: VaultRecord): void => {
    for (const name of namesIn(record)) index.add(name, record);
  };
  function* steps(): Generator<void> {
    for (const record of catalog.all()) yield add(record);
  }
  catalog.changed.on(({ before, after }) => {
    if (before) for (const name of namesIn(before)) index.delete(name, before);
    if (after) add(after);
  });
  const begun = { index, steps: steps() };
  backlinks.set(catalog, begun);
  return begun;
}

/** Builds the index bit by bit, so that its first use need not do it all at once. */
export const indexBacklinks = (catalog: Catalog): Promise<void> =>
  forEachPaced(backlinksOf(catalog).steps, () => undefined);

function indexOf(catalog: Catalog): Backlinks['index'] {
  const { index, steps } = backlinksOf(catalog);
  Array.from(steps);
  return index;
}

export function leadsTo(
  catalog: Pick<Catalog, 'resolve'>,
  link: Link | undefined,
  target: VaultRecord,
): boolean {
  const near = link && (link.id === target.id || stemOf(link.path ?? '') === stemOf(target.path));
  return Boolean(near) && catalog.resolve(link ?? {})?.id === target.id;
}

/** The records of one kind, in any status, among whose chosen links is one to the target. */
export function linkingTo<K extends Kind>(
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

/** The records that may link to one of the names. */
export function naming(catalog: Catalog, names: readonly string[]): VaultRecord[] {
  return [...new Set(names.flatMap((name) => [...indexOf(catalog).get(fold(stemOf(name)))]))];
}
