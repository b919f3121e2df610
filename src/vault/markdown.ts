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
const OBSIDIAN_COMMENT = /(%%[\s\S]*?%%)/;

let parser: { parse(text: string): Root } | undefined;

/** remark takes a tenth of a second to load, which a start need not wait for. */
export function parseMarkdown(text: string): Root {
  if (!parser) {
    const { remark }: typeof import('remark') = createRequire(import.meta.url)('remark');
    parser = remark();
  }
  return parser.parse(text);
}

function kindOf(node: Nodes): Stretch['kind'] | undefined {
  if (node.type !== 'html') return KINDS[node.type];
  return node.value.startsWith('<!--') ? 'comment' : /^<img\b/i.test(node.value) ? 'image' : undefined;
}

/** The text in stretches that join back into exactly it. */
export function readMarkdown(text: string): Stretch[] {
  if (!MARKS.test(text)) return text === '' ? [] : [{ kind: 'prose', text }];
  const stretches: Stretch[] = [];
  let [at, commented] = [0, false];
  /** A comment of Obsidian's may span several blocks, but cannot open inside code. */
  const add = (kind: Stretch['kind'], end: number): void => {
    const parts = kind === 'prose' ? text.slice(at, end).split(/(%%)/) : [text.slice(at, end)];
    for (const part of parts.filter(Boolean)) {
      const toggles =
        kind === 'prose' && part === '%%' && (commented || OBSIDIAN_COMMENT.test(text.slice(at)));
      const [last, now] = [stretches.at(-1), commented || toggles ? 'comment' : kind] as const;
      if (last?.kind === now) last.text += part;
      else stretches.push({ kind: now, text: part });
      if (toggles) commented = !commented;
      at += part.length;
    }
  };
  const pending: Nodes[] = [parseMarkdown(text)];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const kind = kindOf(node);
    if (kind) {
      add('prose', node.position?.start.offset ?? at);
      add(kind, node.position?.end.offset ?? at);
    } else if ('children' in node) for (const child of node.children.toReversed()) pending.push(child);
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
