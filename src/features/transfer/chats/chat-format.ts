import { isObject } from '../../../base/json.js';
import { clip } from '../../../base/text.js';
import { type Findings, type Found, guarded, type Reading, skipped } from '../found.js';
import { type Loose, object, string } from '../loose.js';
import type { JsonBackup } from '../source/json-backup.js';
import { faultOf, type JsonItem } from '../source/json-items.js';
import type { SourceFile } from '../source/source.js';

/** A format that is one JSON or JSONL file. */
export interface JsonFormat {
  name: string;
  /** Whether one of a file's first items shows that it has this format. */
  matches(item: Loose): boolean;
  /** Whether such a file must wait for the others. */
  comesLast?(item: Loose): boolean;
  read(items: AsyncIterable<JsonItem>, file: SourceFile, reading: Reading): Findings;
}

/** A format that is one JSON object, with all of an app's data in a few lists. */
export interface BackupFormat {
  name: string;
  matches(outline: Loose): boolean;
  read(backup: JsonBackup, file: SourceFile, reading: Reading): Findings;
}

// The names under which the report counts what is left out of chats.
export const MACHINERY = 'system prompts, tool calls and other lines that neither side said';
export const SUBAGENTS = 'messages between an agent and its subagents';

/** The reader of a format in which each item stands alone, so that a bad one costs no other. */
export function eachItem(
  read: (item: Loose, reading: Reading, file: SourceFile) => Findings,
): JsonFormat['read'] {
  return async function* (items, file, reading): AsyncGenerator<Found> {
    for await (const item of items) {
      const { value } = item;
      const title = string(object(value).title ?? object(value).name);
      const where = title ? `${item.where} (${clip(title, 200)})` : item.where;
      if (isObject(value)) yield* guarded(where, () => read(value, reading, file));
      else yield skipped(where, faultOf(item));
    }
  };
}

/** The sound lines of a log. Each of the others is added to `faults`. */
export async function* soundItems(items: AsyncIterable<JsonItem>, faults: Found[]): AsyncGenerator<Loose> {
  for await (const item of items) {
    if (isObject(item.value)) yield item.value;
    else faults.push(skipped(item.where, faultOf(item)));
  }
}
