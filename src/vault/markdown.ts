// The one reading of a Markdown body: which of it is the writer's own prose.
import { createRequire } from 'node:module';
import type { Nodes, Root } from 'mdast';

export interface Stretch {
  kind: 'prose' | 'quotation' | 'code' | 'image' | 'comment';
  /** As written, marks included. */
  text: string;
}

const KINDS: Partial<Record<Nodes['type'], Stretch['kind']>> = {
  blockquote: 'quotation',
  code: 'code',
  image: 'image',
  imageReference: 'image',
};
/** A text without any of these is all prose, and needs no parse. */
const MARKS = /^[ \t]*(?:[-*+] +|\d+[.)] +)*>|```|~~~|!\[|<!--|<img|%%|^(?: {4}|\t)/m;
/** An Obsidian comment that opens on a line of its own and is never closed runs to the end. */
const BLOCK_COMMENT = /(?<=^ *)%% *\r?$/my;

interface Span {
  kind: Stretch['kind'] | 'inline code';
  start: number;
  end: number;
}

let parser: { parse(text: string): Root } | undefined;

/** remark takes a tenth of a second to load, which a start need not wait for. */
export function parseMarkdown(text: string): Root {
  if (!parser) {
    const { remark }: typeof import('remark') = createRequire(import.meta.url)('remark');
    parser = remark();
  }
  return parser.parse(text);
}

function kindOf(node: Nodes): Span['kind'] | undefined {
  if (node.type === 'inlineCode') return 'inline code';
  if (node.type !== 'html') return KINDS[node.type];
  return node.value.startsWith('<!--') ? 'comment' : /^<img\b/i.test(node.value) ? 'image' : undefined;
}

/** In the order in which they start, so a quotation comes before what it holds. */
function spansIn(text: string): Span[] {
  const [spans, pending]: [Span[], Nodes[]] = [[], [parseMarkdown(text)]];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const [kind, start, end] = [kindOf(node), node.position?.start.offset, node.position?.end.offset];
    if (kind && start !== undefined && end !== undefined) spans.push({ kind, start, end });
    if ('children' in node) for (const child of node.children.toReversed()) pending.push(child);
  }
  return spans;
}

/** A comment of Obsidian's may span several blocks, but neither opens nor closes inside code or another comment. */
function obsidianComments(text: string, spans: readonly Span[]): Span[] {
  const literal = spans.filter(({ kind }) => kind !== 'quotation');
  const comments: Span[] = [];
  let next = 0;
  let start: number | undefined;
  for (const { index } of text.matchAll(/%%/g)) {
    while ((literal[next]?.end ?? Infinity) <= index) next++;
    if ((literal[next]?.start ?? Infinity) <= index) continue;
    if (start !== undefined) comments.push({ kind: 'comment', start, end: index + 2 });
    start = start === undefined ? index : undefined;
  }
  if (start === undefined) return comments;
  BLOCK_COMMENT.lastIndex = start;
  return BLOCK_COMMENT.test(text) ? [...comments, { kind: 'comment', start, end: text.length }] : comments;
}

/** The text in stretches that join back into exactly it. A comment counts wherever it stands; else the outer block does. */
export function readMarkdown(text: string): Stretch[] {
  if (!MARKS.test(text)) return text === '' ? [] : [{ kind: 'prose', text }];
  const spans = spansIn(text);
  const comments = [...spans.filter(({ kind }) => kind === 'comment'), ...obsidianComments(text, spans)].sort(
    (a, b) => a.start - b.start,
  );
  const stretches: Stretch[] = [];
  let [at, next] = [0, 0];
  const append = (kind: Stretch['kind'], end: number): void => {
    if (end <= at) return;
    const [last, part] = [stretches.at(-1), text.slice(at, end)];
    if (last?.kind === kind) last.text += part;
    else stretches.push({ kind, text: part });
    at = end;
  };
  const add = (kind: Stretch['kind'], end: number): void => {
    for (let comment = comments[next]; comment && comment.start < end; comment = comments[++next]) {
      append(kind, comment.start);
      append('comment', comment.end);
    }
    append(kind, end);
  };
  for (const { kind, start, end } of spans) {
    if (kind === 'inline code') continue;
    add('prose', start);
    add(kind, end);
  }
  add('prose', text.length);
  return stretches;
}

/** Only what the writer says themselves. A blank line stands where something else was. */
export function proseOf(text: string): string {
  return readMarkdown(text)
    .map((stretch) => (stretch.kind === 'prose' ? stretch.text : '\n\n'))
    .join('');
}

const DATA_URI = /data:[\w/+.-]{0,80}(?:;[\w=-]{1,40}){0,3};base64,[A-Za-z0-9+/=]+/g;
const EMPTIED_IMAGE = /!\[([^\]\n]{0,300})\]\(\)/g;
const HIDING = /%%|<!--|compressed-json|"excalidraw"/;
/** What Obsidian's Excalidraw plugin keeps a drawing's shapes in. */
const DRAWING = /^`{3,}(?:compressed-json|json\s*\{\s*"type":\s*"excalidraw")/;

/** A pasted picture is left as its description. */
export function withoutImageData(text: string): string {
  return text.includes(';base64,') ? text.replace(DATA_URI, '').replace(EMPTIED_IMAGE, '🖼 $1') : text;
}

/** What a reader of the rendered page sees: no comments, and no data of pictures or drawings. */
export function visibleText(written: string): string {
  const text = withoutImageData(written);
  if (!HIDING.test(text)) return text;
  return readMarkdown(text)
    .filter(({ kind, text }) => kind !== 'comment' && !(kind === 'code' && DRAWING.test(text)))
    .map((stretch) => stretch.text)
    .join('')
    .trim();
}
