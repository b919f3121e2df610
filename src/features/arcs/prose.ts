import { oneLine } from '../../base/text.js';
import { type Link, parseLink, recordLink } from '../../vault/links.js';
import type { VaultRecord } from '../../vault/record.js';

// A volume is plain Markdown. A paragraph's sources are the wikilinks in it.

export interface Paragraph {
  /** As the file has it. */
  markdown: string;
  links: Link[];
}

const WIKILINK = /\[\[[^[\]\n]+\]\]/g;

export function paragraphsOf(body: string): Paragraph[] {
  return body
    .split(/\n[ \t]*\n+/)
    .filter((markdown) => markdown.trim() !== '')
    .map((markdown) => ({ markdown, links: (markdown.match(WIKILINK) ?? []).map(parseLink) }));
}

/** Without the links at its end. */
export function wordsOf({ markdown }: Paragraph): string {
  let text = markdown.trimEnd();
  while (text.endsWith(']]') && text.includes('[[')) text = text.slice(0, text.lastIndexOf('[[')).trimEnd();
  return text;
}

/** One paragraph, whatever the text holds: it can neither split itself nor add a source. */
export function paragraphFrom(text: string, sources: readonly VaultRecord[]): Paragraph {
  const words = oneLine(text)
    .replace(/!?\[\[(?:[^[\]|]*\|)?([^[\]]*)\]\]/g, '$1')
    .replace(/\[(?=\[)/g, '[ ')
    .replace(/^(?=[#>`~<])/, '\\');
  const links = sources.map(recordLink);
  return { markdown: [words, ...links].join(' '), links: links.map(parseLink) };
}
