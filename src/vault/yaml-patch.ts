import { isDeepStrictEqual } from 'node:util';
import { Document, isMap, isNode, isScalar, isSeq, type Node, type Pair, visit, type YAMLMap } from 'yaml';
import { isObject } from '../base/json.js';
import { lineEndOf } from './encoding.js';
import { mappingValues, normalKey, parseMapping } from './front-matter.js';

const STYLE = {
  lineWidth: 0,
  flowCollectionPadding: false,
  blockQuote: false,
  doubleQuotedAsJSON: true,
} as const;
const SHORT_LIST_CHARS = 80;

function isShortList(value: unknown): boolean {
  return (
    Array.isArray(value) &&
    value.every((item) => typeof item === 'string' && !item.includes('[[')) &&
    value.join().length <= SHORT_LIST_CHARS
  );
}

/** A value as YAML, in the quoting and list style of `like`. No scalar spans lines. */
function render(value: unknown, like?: unknown): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  const model = isSeq(like) ? like.items[0] : like;
  const quoting = isScalar(model) && model.type?.startsWith('QUOTE') ? model.type : undefined;
  visit(document, {
    Scalar(key, node) {
      if (typeof node.value !== 'string') return;
      if (/[\n\r\u0085\u2028\u2029\ufeff]|^(---|\.\.\.|\s)|\s$/.test(node.value)) node.type = 'QUOTE_DOUBLE';
      else if (quoting && key !== 'key') node.type = quoting;
    },
  });
  if (isSeq(document.contents))
    document.contents.flow = isSeq(like) ? Boolean(like.flow) : isShortList(value);
  if (isMap(document.contents)) document.contents.flow = isMap(like) && Boolean(like.flow);
  return document.toString(STYLE).trimEnd();
}

function isBlock(value: unknown, rendered: string): boolean {
  return typeof value === 'object' && value !== null && !/^[[{]/.test(rendered);
}

function renderPair(key: string, value: unknown, indent: string, like?: unknown): string {
  const text = render(value, like);
  const head = `${indent}${render(key)}:`;
  return isBlock(value, text) ? `${head}\n${text.replace(/^/gm, `${indent}  `)}\n` : `${head} ${text}\n`;
}

const lineStart = (yaml: string, offset: number): number =>
  offset === 0 ? 0 : Math.max(yaml.lastIndexOf('\n', offset - 1), yaml.lastIndexOf('\r', offset - 1)) + 1;

/** Just past the line on which the node's content ends. */
function lineEnd(yaml: string, node: Node): number {
  const last = (isSeq(node) || isMap(node)) && !node.flow ? node.items.at(-1) : undefined;
  const inner = isNode(last) ? last : isObject(last) ? (last.value ?? last.key) : undefined;
  if (isNode(inner)) return lineEnd(yaml, inner);
  const end = yaml.slice(0, node.range?.[1]).trimEnd().length;
  const match = /\r\n?|\n/.exec(yaml.slice(end));
  return match ? end + match.index + match[0].length : yaml.length;
}

function findPair(map: YAMLMap, key: string): Pair | undefined {
  return map.items.find((pair) => isScalar(pair.key) && normalKey(String(pair.key.value)) === normalKey(key));
}

type Splice = (from: number, to: number, text: string) => string;

/** Rewrites a block list so that the lines of the items that stay, with their comments, are kept. */
function patchItems(yaml: string, items: Node[], values: unknown[], splice: Splice): string {
  const start = lineStart(yaml, items[0]?.range?.[0] ?? 0);
  const indent = /^ */.exec(yaml.slice(start))?.[0] ?? '';
  let end = start;
  const old = items.map((item) => {
    const from = end;
    end = lineEnd(yaml, item);
    return { value: item.toJSON(), lines: yaml.slice(from, end) };
  });
  const lines = values.map((value) => {
    const at = old.findIndex((item) => isDeepStrictEqual(item.value, value));
    if (at !== -1) return old.splice(at, 1)[0]?.lines;
    return `${indent}- ${render(value, items[0]).replaceAll('\n', `\n${indent}  `)}\n`;
  });
  return splice(start, end, lines.join(''));
}

function nest(path: readonly string[], value: unknown): unknown {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}

function withValue(holder: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const entries = isObject(holder) ? holder : {};
  const name = Object.keys(entries).find((written) => normalKey(written) === normalKey(key)) ?? key;
  return { ...entries, [name]: withValue(entries[name], rest, value) };
}

function patchMap(
  yaml: string,
  map: YAMLMap,
  path: readonly string[],
  value: unknown,
  splice: Splice,
): string {
  const [key = '', ...rest] = path;
  const [start = 0, end = 0] = map.range ?? [];
  if (map.flow) return splice(start, end, render(withValue(map.toJSON(), path, value), map));
  const indent = ' '.repeat(start - lineStart(yaml, start));
  const pair = findPair(map, key);
  if (!pair || !isScalar(pair.key)) {
    const at = lineEnd(yaml, map);
    return value === undefined ? yaml : splice(at, at, renderPair(key, nest(rest, value), indent));
  }
  const old = isNode(pair.value) ? pair.value : pair.key;
  if (rest.length > 0 && isMap(old)) return patchMap(yaml, old, rest, value, splice);
  const [from, to] = [lineStart(yaml, pair.key.range?.[0] ?? 0), lineEnd(yaml, old)];
  if (value === undefined) return rest.length > 0 ? yaml : splice(from, to, '');
  const next = nest(rest, value);
  if (old !== pair.key && isDeepStrictEqual(old.toJSON(), next)) return yaml;
  if (isSeq(old) && !old.flow && Array.isArray(next) && next.length > 0)
    return patchItems(yaml, old.items.filter(isNode), next, splice);
  const text = render(next, old);
  const inline = isScalar(old) ? old.source && !old.type?.startsWith('BLOCK') : 'flow' in old && old.flow;
  if (inline && old !== pair.key && !old.tag && old.range && !isBlock(next, text))
    return splice(old.range[0], old.range[1], text);
  return splice(from, to, renderPair(String(pair.key.value), next, indent, old));
}

/**
 * Sets one key of a YAML mapping, or removes it when `value` is `undefined`. Every other line keeps its
 * bytes, and the changed one its comment and quoting. Keys match in any letter case.
 */
export function patchYaml(
  yaml: string,
  path: readonly string[],
  value: unknown,
  eol = lineEndOf(yaml),
): string {
  const splice: Splice = (from, to, text) => {
    const before = yaml.slice(0, from);
    const unfinished = from === yaml.length && before !== '' && !/[\r\n]$/.test(before);
    return before + (unfinished ? eol : '') + text.replace(/\r\n?|\n/g, eol) + yaml.slice(to);
  };
  const { contents } = parseMapping(yaml);
  const [key = '', ...rest] = path;
  let patched = yaml;
  if (isMap(contents)) patched = patchMap(yaml, contents, path, value, splice);
  else if (value !== undefined)
    patched = splice(yaml.length, yaml.length, renderPair(key, nest(rest, value), ''));
  // Throws if the edit broke the document, as removing an anchor that is in use would.
  mappingValues(parseMapping(patched));
  return patched;
}

/** A new mapping. Keys whose value is `undefined` are left out. */
export function renderYaml(values: Readonly<Record<string, unknown>>): string {
  return Object.entries(values)
    .map(([key, value]) => (value === undefined ? '' : renderPair(key, value, '')))
    .join('');
}
