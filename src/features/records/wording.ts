import { KeepsakeError } from '../../base/errors.js';
import { clip, oneLine } from '../../base/text.js';
import { visibleBody } from '../../search/index-texts.js';
import { sentences } from '../../search/passages.js';
import { tokenize } from '../../search/tokenizer.js';
import { visibleText } from '../../vault/markdown.js';
import type { VaultRecord } from '../../vault/record.js';

const TITLE_CHARS = 40;

/** The first words of a redacted text, for a record that was given no title. */
export function titleFrom(content: string): string {
  const shown = visibleText(content) || '…';
  const first = sentences(shown.slice(0, 2000)).find((sentence) => /[\p{L}\p{N}]/u.test(sentence)) ?? shown;
  const line = oneLine(first.replace(/^#+\s/, '')).replace(/[.。]$/, '');
  const short = clip(line, TITLE_CHARS);
  // Neither half a word nor half a marker.
  return short === line ? line : short.replace(/\s*\[Filtered:[^\]]*$|(?<=.{20})\s\S{0,15}$/, '…');
}

/** A domain as it is stored. Any word is allowed: the list in the settings only guides tagging. */
export function domainName(written: string): string | undefined {
  return oneLine(written).toLowerCase() || undefined;
}

export function requireText(content: string): string {
  if (content.replaceAll('\0', '').trim() !== '') return content;
  throw new KeepsakeError('invalid', 'content: Give the text to remember.');
}

function cached<T>(derive: (record: VaultRecord) => T): (record: VaultRecord) => T {
  const values = new WeakMap<VaultRecord, T>();
  return (record) => {
    const value = values.get(record) ?? derive(record);
    values.set(record, value);
    return value;
  };
}

/** The one rule for "the same text": width, case, spacing and a closing full stop do not count. */
export function plainText(text: string): string {
  return oneLine(text.normalize('NFKC').toLowerCase()).replace(/(?<=[^.])[.。!]$/, '');
}

/** What a record says. One written by hand may have only a title. */
export const wordsOf = (record: VaultRecord): string => visibleBody(record) || record.title;
export const plainTextOf = cached((record) => plainText(wordsOf(record)));
export const termsOf = cached((record) => new Set(tokenize(wordsOf(record))));
