import { isObject, tryParseJson } from '../../../base/json.js';
import { bracketFinder, opens } from './brackets.js';
import type { SourceFile } from './source.js';
import { checkPiece, numberedLines, textPieces } from './text.js';

/** One element of a JSON list, one line of JSONL, or a whole JSON object. */
export interface JsonItem {
  where: string;
  /** `undefined` when its text is not JSON. */
  value: unknown;
  /** The file ends inside it. */
  cutShort?: boolean;
}

export type JsonLayout = 'list' | 'lines' | 'objects';

/** How a file that starts with this text holds its JSON, if it does. */
export function jsonLayout(head: string): JsonLayout | undefined {
  if (/^\s*\[\s*([{\]"]|null\b|\d+\s*,\s*[{\d])/.test(head)) return 'list';
  const [first = '', ...others] = head.trimStart().split(/\s*\n/, 5);
  const whole = (line: string): boolean => line.startsWith('{') && isObject(tryParseJson(line));
  if ([first, ...others].some(whole)) return 'lines';
  if (!/^\s*\{\s*["}]/.test(head)) return undefined;
  return others.length === 0 || (first.endsWith('}') && others[0]?.startsWith('{')) ? 'lines' : 'objects';
}

/**
 * Cuts out the objects and lists that open at `level`, by their brackets alone. Unlike a streaming parser,
 * this goes on after a malformed one, and leaves the parsing to the far quicker `JSON.parse`.
 */
async function* bracketed(file: SourceFile, level: number): AsyncGenerator<JsonItem> {
  const bracketsIn = bracketFinder();
  let [depth, count, held] = [0, 0, ''];
  for await (const piece of textPieces(file)) {
    let start = 0;
    for (const at of bracketsIn(piece)) {
      if (opens(piece[at])) start = depth++ === level ? at : start;
      else if (--depth === level) {
        yield { where: `item ${++count}`, value: tryParseJson(held + piece.slice(start, at + 1)) };
        held = '';
      }
    }
    if (depth > level) held += piece.slice(start);
    checkPiece(held.length);
  }
  if (depth > 0) yield { where: `item ${count + 1}`, value: undefined, cutShort: true };
}

/**
 * Reads one item at a time, so that memory follows the largest item rather than the file. Items are cut at their
 * brackets, since a streaming parser could not go on after a malformed one.
 */
export async function* jsonItems(file: SourceFile, layout: JsonLayout): AsyncGenerator<JsonItem> {
  if (layout !== 'lines') return yield* bracketed(file, layout === 'list' ? 1 : 0);
  for await (const [number, line] of numberedLines(file))
    if (line.trim() !== '') yield { where: `line ${number}`, value: tryParseJson(line.trim()) };
}

export function faultOf({ cutShort }: JsonItem): string {
  return cutShort
    ? 'The file ends in the middle, so nothing from here on was read. Export or download it again.'
    : 'This is not a JSON object.';
}
