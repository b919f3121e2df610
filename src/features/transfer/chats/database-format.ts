import type { Findings, Reading } from '../found.js';
import { type Loose, object, objects, string, unpacked } from '../loose.js';
import { folderOf, type SourceFile } from '../source/source.js';
import type { Database } from '../source/sqlite.js';
import { wholeText } from '../source/text.js';

/** A format that is one SQLite file. */
export interface DatabaseFormat {
  name: string;
  matches(database: Database): boolean;
  read(database: Database, file: SourceFile, reading: Reading): Findings;
}

/** A backup's `settings.json`. It holds keys too, so nothing but names and memories may be taken from it. */
export async function settingsBeside({ source }: Reading, beside: SourceFile): Promise<Loose> {
  const path = `${folderOf(beside.path).replace(/database\/$/, '')}settings.json`;
  const file = source.files.find((other) => other.path === path);
  return object(unpacked(file && (await wholeText(file).catch(() => ''))));
}

/** By id. */
export function assistantNames(settings: Loose): Map<unknown, string | undefined> {
  const assistants = objects(unpacked(settings.assistants ?? settings.assistants_v1));
  return new Map(assistants.map(({ id, name }) => [id, string(name)]));
}
