import grayMatter from 'gray-matter';
import { type Document, isAlias, isCollection, isMap, isScalar, parseDocument, visit } from 'yaml';
import { messageOf } from '../base/errors.js';
import { isObject } from '../base/json.js';
import { lineAt } from '../base/text.js';
import { withUnixLineEnds } from './encoding.js';
import { readPlainYaml } from './plain-yaml.js';
import { FileFault } from './problems.js';

/** A file in four parts that join back into exactly its text. With no front matter, all is `body`. */
export interface Sections {
  /** Blank lines above the front matter, and its opening line. */
  opening: string;
  yaml: string;
  closing: string;
  body: string;
}

const MAX_YAML_CHARS = 1 << 20;
const MAX_ALIASES = 100;
const MAX_NESTING = 64;
const OPENING = /^\s*?(?<![^\r\n])---[ \t\xa0]*([A-Za-z]*)[ \t\xa0]*(?:\r\n?|\n)/;
const FENCE_LIKE = /^(?:---|\.\.\.)(.*)$/gm;
const KEY_LINE = /^(?:\s*#.*[\r\n])*\s*["']?[\p{L}_][\p{L}\p{N}_ -]{0,40}["']?\s*(?::(?:\s|$)|：)/u;
/** A line's indentation, with the dash of an item or a key and its colon, and the spaces after those. */
const LINE_START = /^[ \xa0\u202f\u3000]*(?:(?:-|[\p{L}_][\p{L}\p{N}_ -]{0,60}:)[ \xa0\u202f\u3000]+)?/gmu;

/** It only splits: `parseMapping` reads the YAML, and no engine runs code. Passing options also turns its cache off. */
const SPLIT_ONLY = { engines: { yaml: (): object => ({}), javascript: (): object => ({}) } };

/**
 * How much of the text below an opening fence is front matter. gray-matter knows neither lone CRs nor `...`, and
 * takes `---x` for a fence, so it is given a copy of the same length in which those are evened out.
 */
function matterLength(rest: string): number {
  const evened = rest
    .replace(/\r(?!\n)/g, '\n')
    .replace(FENCE_LIKE, (_line, tail: string) => (/^[ \t\xa0]*$/.test(tail) ? '---' : '___') + tail);
  return grayMatter(`---\n${evened}`, SPLIT_ONLY).matter.length;
}

export function splitSections(text: string): Sections {
  const plain = { opening: '', yaml: '', closing: '', body: text };
  const opening = OPENING.exec(text);
  if (!opening) return plain;
  const line = lineAt(text, opening[0].length - 1);
  if (!/^(|ya?ml|json)$/i.test(opening[1] ?? ''))
    throw new FileFault(
      'front_matter',
      `Front matter must be YAML, not "${opening[1]}". It is never run.`,
      line,
    );
  const rest = text.slice(opening[0].length);
  const yaml = rest.slice(0, matterLength(rest));
  if (yaml.length < rest.length) {
    const closing = /^.*(?:\r\n?|\n)?/.exec(rest.slice(yaml.length))?.[0] ?? '';
    return { opening: opening[0], yaml, closing, body: rest.slice(yaml.length + closing.length) };
  }
  if (!KEY_LINE.test(rest.slice(0, 2000))) return plain;
  throw new FileFault('front_matter', 'The front matter is never closed. End it with a line of ---.', line);
}

/** `Unlock At`, `unlock-at` and `unlock_at` are one key. */
export function normalKey(key: string): string {
  return key
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
}

const YAML_ADVICE: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: 'Put a value that contains ": " in quotes.',
  TAB_AS_INDENT: 'Indent with spaces.',
  MULTILINE_IMPLICIT_KEY: 'Each line needs "key: value", with an ASCII colon and a space after it.',
};

function tooDeep(yaml: string): boolean {
  let depth = 0;
  for (const bracket of yaml.match(/[[{\]}]/g) ?? []) {
    depth = bracket === '[' || bracket === '{' ? depth + 1 : Math.max(0, depth - 1);
    if (depth > MAX_NESTING) return true;
  }
  return false;
}

const tooLarge = (line: number): FileFault =>
  new FileFault(
    'too_large',
    `The YAML is over 1 MB, is nested over ${MAX_NESTING} deep, or has over ${MAX_ALIASES} aliases.`,
    line,
  );

/** In one pass: the library's own checks of keys and aliases take quadratic time. */
function checkShape(document: Document.Parsed, lineOf: (offset: number) => number): void {
  let aliases = 0;
  visit(document, (_key, node, path) => {
    if (isAlias(node) && ++aliases > MAX_ALIASES) throw tooLarge(lineOf(0));
    if (isCollection(node) && path.filter(isCollection).length > MAX_NESTING) throw tooLarge(lineOf(0));
    if (!isMap(node)) return;
    const seen = new Set<unknown>();
    for (const { key } of node.items) {
      if (!isScalar(key)) continue;
      if (seen.has(key.value))
        throw new FileFault(
          'front_matter',
          'Invalid YAML: Map keys must be unique. Keep one of them.',
          lineOf(key.range?.[0] ?? 0),
        );
      seen.add(key.value);
    }
  });
}

/** Parses a YAML mapping. `firstLine` is where it starts in its file. Offsets in the result are into `yaml`. */
export function parseMapping(yaml: string, firstLine = 1): Document.Parsed {
  if (yaml.length > MAX_YAML_CHARS || tooDeep(yaml)) throw tooLarge(firstLine);
  // A lone CR becomes LF, and a no-break or wide space where YAML needs a plain one becomes that. Both keep every offset.
  const source = yaml.replace(/\r(?!\n)/g, '\n').replace(LINE_START, (start) => start.replace(/\s/g, ' '));
  const document = parseDocument(source, {
    prettyErrors: false,
    logLevel: 'silent',
    resolveKnownTags: false,
    uniqueKeys: false,
  });
  const lineOf = (offset: number): number => firstLine - 1 + lineAt(source, offset);
  const [error] = document.errors;
  if (error?.code === 'RESOURCE_EXHAUSTION') throw tooLarge(firstLine);
  if (error) {
    const cause = `${error.message.replace(/\.$/, '')}. ${YAML_ADVICE[error.code] ?? ''}`.trim();
    throw new FileFault('front_matter', `Invalid YAML: ${cause}`, lineOf(error.pos[0]));
  }
  checkShape(document, lineOf);
  if (document.contents !== null && !isMap(document.contents))
    throw new FileFault(
      'front_matter',
      `Expected keys and values. ${YAML_ADVICE.MULTILINE_IMPLICIT_KEY}`,
      firstLine,
    );
  return document;
}

/** Plain data. A number that would not print as it was typed (`0123`, `1.10`, twenty digits) stays text. */
export function mappingValues(document: Document.Parsed, firstLine = 1): Record<string, unknown> {
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'number' && node.source && String(node.value) !== node.source)
        node.value = node.source;
    },
  });
  try {
    const values: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
    // An alias to its own ancestor makes a cycle, on which this throws.
    JSON.stringify(values);
    return isObject(values) ? values : {};
  } catch (error) {
    throw new FileFault('front_matter', `Invalid YAML: ${messageOf(error).split('\n')[0]}`, firstLine);
  }
}

export interface FrontMatter {
  /** By `normalKey`. */
  values: Record<string, unknown>;
  lineOf(key: string): number | undefined;
  /** With `\n` line ends. */
  body: string;
  bodyLine: number;
}

/** Throws a `FileFault` when the front matter is broken or ambiguous. */
export function readFrontMatter(original: string): FrontMatter {
  const { opening, yaml, closing, body } = splitSections(withUnixLineEnds(original));
  const firstLine = lineAt(opening, opening.length);
  const head = opening + yaml + closing;
  const bodyLine = lineAt(head, head.length);
  let document: Document.Parsed | undefined;
  const lineOf = (key: string): number | undefined => {
    document ??= parseMapping(yaml, firstLine);
    const pairs = isMap(document.contents) ? document.contents.items : [];
    const node = pairs.findLast(
      (pair) => isScalar(pair.key) && normalKey(String(pair.key.value)) === key,
    )?.key;
    return node ? firstLine - 1 + lineAt(yaml, node.range[0]) : undefined;
  };
  const plain = yaml.length > MAX_YAML_CHARS || tooDeep(yaml) ? undefined : readPlainYaml(yaml);
  if (plain) return { values: plain, lineOf, body, bodyLine };
  document = parseMapping(yaml, firstLine);
  const values = new Map<string, unknown>();
  for (const [written, value] of Object.entries(mappingValues(document, firstLine))) {
    const key = normalKey(written);
    if (values.has(key))
      throw new FileFault(
        'front_matter',
        `"${key}" is given twice, in different spellings. Keep one.`,
        lineOf(key),
      );
    values.set(key, value);
  }
  return { values: Object.fromEntries(values), lineOf, body, bodyLine };
}
