import { isDeepStrictEqual } from 'node:util';
import { isObject } from '../../base/json.js';
import { normalKey } from '../../vault/front-matter.js';
import { parseLink } from '../../vault/links.js';
import { list } from '../../vault/schemas/values.js';

/** Keys that are lists even when they are typed as `a, b`. */
const LIST_KEY = /^(cues|tags|aliases|branches|entities|evidence|materials|supersedes|scenes|domains)$/;
/** Stamps that programs keep. Two of them are no disagreement between people. */
const LATEST_KEY =
  /^(updated|modified|(updated|modified|done|reviewed)_at|date_modified|told|written|last_\w+)$/;
const EARLIEST_KEY = /^(created|created_at|date_created)$/;
const DERIVED_KEY = /^(entities_from|\w+_hash)$/;

export function valueIn(holder: unknown, key: string): unknown {
  if (!isObject(holder)) return undefined;
  return Object.entries(holder).find(([written]) => normalKey(written) === normalKey(key))?.[1];
}

/** The keys of all the mappings, each in the first spelling found. */
export function keysOf(...holders: unknown[]): string[] {
  const keys = new Map<string, string>();
  for (const key of holders.filter(isObject).flatMap(Object.keys))
    if (!keys.has(normalKey(key))) keys.set(normalKey(key), key);
  return [...keys.values()];
}

const isEmpty = (value: unknown): boolean => value === undefined || value === null || value === '';

function itemsOf(key: string, value: unknown): unknown[] {
  if (isEmpty(value)) return [];
  if (Array.isArray(value)) return value;
  return (LIST_KEY.test(key) && list.safeParse(value).data) || [value];
}

/** An item with an id is that id, and a link is its target's id, wherever the target has moved. */
function identity(item: unknown): string {
  if (typeof item === 'string' && item.startsWith('[[')) return `link ${parseLink(item).id}`;
  return isObject(item) && !isEmpty(item.id) ? `id ${item.id}` : JSON.stringify(item);
}

function mergeSets(key: string, sides: readonly unknown[], onClash: () => void): unknown[] {
  const [base = new Map(), first = new Map(), second = new Map()] = sides.map(
    (side) => new Map(itemsOf(key, side).map((item) => [identity(item), item])),
  );
  const order = (items: Map<string, unknown>): string =>
    [...items.keys()].filter((id) => base.has(id)).join();
  const reordered = order(second) !== [...base.keys()].filter((id) => second.has(id)).join();
  const ids = reordered ? [...second.keys(), ...first.keys()] : [...first.keys(), ...second.keys()];
  return [...new Set(ids)].flatMap((id) => {
    const [old, a, b] = [base.get(id), first.get(id), second.get(id)];
    const item = id.startsWith('link ')
      ? old !== undefined && (a === undefined || b === undefined)
        ? undefined
        : (a ?? b)
      : mergeValue('', old, a, b, onClash);
    return item === undefined ? [] : [item];
  });
}

/** Mappings key by key, and lists as sets. `undefined` is an absent value. In a clash the first side stays. */
export function mergeValue(
  name: string,
  base: unknown,
  first: unknown,
  second: unknown,
  onClash: () => void,
): unknown {
  if (isDeepStrictEqual(first, second) || isDeepStrictEqual(base, second)) return first;
  if (isDeepStrictEqual(base, first)) return second;
  const key = normalKey(name);
  if (Array.isArray(first) || Array.isArray(second) || LIST_KEY.test(key))
    return mergeSets(key, [base, first, second], onClash);
  if (name === '' && (isEmpty(first) || isEmpty(second))) return first ?? second;
  if ([first, second].every((side) => isObject(side) || isEmpty(side)) && [first, second].some(isObject)) {
    const entries = keysOf(first, second).map((inner) => [
      inner,
      mergeValue(inner, valueIn(base, inner), valueIn(first, inner), valueIn(second, inner), onClash),
    ]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  if (isEmpty(first) || isEmpty(second)) return isEmpty(first) ? second : first;
  const [earlier, later] = String(first) < String(second) ? [first, second] : [second, first];
  if (LATEST_KEY.test(key) || DERIVED_KEY.test(key)) return later;
  if (EARLIEST_KEY.test(key)) return earlier;
  onClash();
  return first;
}
