// The links and tags that a person writes in a note, read as Obsidian reads them.
import { posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { readMarkdown } from './markdown.js';
import type { VaultRecord } from './record.js';

const LINK = /\[\[([^\]\n]{1,1000})\]\]|\]\((?:<([^>\n]{1,1000})>|([^)\s]{1,1000}))[^)\n]{0,300}\)/g;
const TAG = /(?<=^|[\s，。；、（])#((?=[\d_/-]*\p{L})[\p{L}\p{M}\d_/-]+)/gu;
const ATTACHMENT = /\.(png|jpe?g|gif|webp|svg|pdf|mp[34]|canvas)$/i;

function withoutCode(body: string): string {
  return readMarkdown(body)
    .flatMap(({ kind, text }) => (kind === 'prose' || kind === 'quotation' ? text : []))
    .join('\n')
    .replace(/(`+)[^`\n]*\1/g, ' ');
}

/** What a wikilink names, without its heading, its label or `.md`. */
export const targetOf = (link: string): string =>
  link
    .trim()
    .replace(/^!?\[\[|\]\]$/g, '')
    .replace(/(\\?\||#).*$/s, '')
    .trim()
    .replace(/\.md$/i, '');

function targetsIn(text: string, path: string): string[] {
  const targets = [...text.matchAll(LINK)].flatMap(([, wiki, bracketed, plain]) => {
    const url = bracketed ?? plain ?? '';
    if (wiki === undefined && (/^[a-z][\w+.-]*:/i.test(url) || !/\.md(#|$)/i.test(url))) return [];
    const target = targetOf(wiki ?? percentDecoded(url));
    return /^\.\.?\//.test(target) ? posix.join(posix.dirname(path), target) : target;
  });
  return [...new Set(targets)].filter((target) => target !== '' && !ATTACHMENT.test(target));
}

/** Quick, since it parses nothing: it also finds what only stands in code. */
export const possibleLinksOf = ({ body, path }: VaultRecord): string[] => targetsIn(body, path);

export const linksOf = ({ body, path }: VaultRecord): string[] => targetsIn(withoutCode(body), path);

const tags = new WeakMap<VaultRecord, string[]>();

/** Those of the front matter, then each `#tag` of the body. */
export function tagsOf(record: VaultRecord): string[] {
  const known = tags.get(record);
  if (known) return known;
  const inline = record.body.search(TAG) === -1 ? [] : [...withoutCode(record.body).matchAll(TAG)];
  const all = [...record.tags.map((tag) => tag.replace(/^#/, '')), ...inline.map(([, tag = '']) => tag)];
  tags.set(record, [...new Set(all)]);
  return tagsOf(record);
}
