import type { Catalog, RecordChange } from '../vault/catalog.js';
import { byNewest, type VaultRecord } from '../vault/record.js';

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
