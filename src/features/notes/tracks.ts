import { onBranch, type Scope } from '../../access/scope.js';
import { type RecordFilter, recordTest } from '../../access/search-records.js';
import { oneLine } from '../../base/text.js';
import { tokenize } from '../../search/tokenizer.js';
import { byNewest, type RecordOf, type VaultRecord } from '../../vault/record.js';
import type { Vault } from '../../vault/vault.js';

export const TRACKS = ['memory', 'user', 'project', 'key', 'daily'] as const;
export type Track = (typeof TRACKS)[number];
export type Note = RecordOf<Track>;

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
export const wordsOf = ({ body, title }: VaultRecord): string => body || title;
export const plainTextOf = cached((record) => plainText(wordsOf(record)));
export const termsOf = cached((record) => new Set(tokenize(wordsOf(record))));

export function sameBranches(a: readonly string[], b: readonly string[]): boolean {
  return a.every((branch) => b.includes(branch)) && b.every((branch) => a.includes(branch));
}

/** The entries of the tracks that are in scope and on the scope's branch. Pinned first, then newest. */
export function notesOf(
  vault: Vault,
  scope: Scope,
  tracks: readonly Track[],
  filter: RecordFilter = {},
): Note[] {
  const accept = recordTest(vault, scope, filter);
  return tracks
    .flatMap((track): Note[] => vault.catalog.ofKind(track))
    .filter((note) => accept(note) && onBranch(scope, note))
    .sort((a, b) => Number(b.fields.pinned) - Number(a.fields.pinned) || byNewest(a, b));
}
