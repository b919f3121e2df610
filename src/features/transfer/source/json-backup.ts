import { isObject, tryParseJson } from '../../../base/json.js';
import type { Loose } from '../loose.js';
import { bracketFinder, opens } from './brackets.js';
import type { JsonItem } from './json-items.js';
import type { SourceFile } from './source.js';
import { checkPiece, textPieces } from './text.js';

/** A file that is one JSON object with long lists in it. It is never held whole. */
export interface JsonBackup {
  /** The object, with each list cut to its first item. */
  outline: Loose;
  /** Reads the whole of one of the outline's lists from the file. Any other value has no items. */
  items(list: unknown, name: string): AsyncGenerator<JsonItem>;
}

/** Text outside the lists, in which a list stands as `[its number]`, or the text of an item of a list. */
type Cut = { outer: string } | { list: number; item: string };

/** Goes through the file's first object. Of the lists that lie in no other, it gives the `wanted` items. */
async function* cuts(
  file: SourceFile,
  wanted: (list: number, index: number) => boolean,
): AsyncGenerator<Cut> {
  const bracketsIn = bracketFinder();
  /** `listDepth` is that of the open list's items, and 0 outside a list. */
  let [depth, listDepth, list, index] = [0, 0, -1, 0];
  let held: string | undefined;
  for await (const piece of textPieces(file)) {
    let start = 0;
    for (const at of bracketsIn(piece)) {
      const opening = opens(piece[at]);
      depth += opening ? 1 : -1;
      if (listDepth === 0 && piece[at] === '[') {
        [listDepth, index] = [depth, 0];
        yield { outer: `${piece.slice(start, at)}[${++list}` };
      } else if (depth < listDepth) [listDepth, start] = [0, at];
      else if (listDepth > 0 && opening && depth === listDepth + 1)
        [start, held] = [at, wanted(list, index++) ? '' : undefined];
      else if (depth === listDepth && held !== undefined) {
        yield { list, item: held + piece.slice(start, at + 1) };
        held = undefined;
      }
      if (depth === 0) return yield { outer: piece.slice(start, at + 1) };
    }
    if (listDepth === 0) yield { outer: piece.slice(start) };
    else if (held !== undefined) held += piece.slice(start);
    checkPiece(held?.length ?? 0);
  }
}

/** `undefined` when the file does not start with a sound object. */
export async function openJsonBackup(file: SourceFile): Promise<JsonBackup | undefined> {
  const [firsts, numbers] = [new Map<unknown, unknown>(), new Map<unknown, unknown>()];
  let outer = '';
  for await (const cut of cuts(file, (_list, index) => index === 0)) {
    if ('outer' in cut) outer += cut.outer;
    else firsts.set(cut.list, tryParseJson(cut.item));
    checkPiece(outer.length);
  }
  function filled(value: unknown): unknown {
    if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, v]) => [key, filled(v)]));
    if (!Array.isArray(value)) return value;
    const list = firsts.has(value[0]) ? [firsts.get(value[0])] : [];
    numbers.set(list, value[0]);
    return list;
  }
  const outline = filled(tryParseJson(outer.trim()));
  async function* items(list: unknown, name: string): AsyncGenerator<JsonItem> {
    const number = numbers.get(list);
    if (number === undefined) return;
    let count = 0;
    for await (const cut of cuts(file, (other) => other === number))
      if ('item' in cut) yield { where: `${name} ${++count}`, value: tryParseJson(cut.item) };
  }
  return isObject(outline) ? { outline, items } : undefined;
}
