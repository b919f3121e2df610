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

/** The assistants' names by id, from a backup's `settings.json`. Nothing else is taken from that file. */
export async function assistantNames(
  { source }: Reading,
  beside: SourceFile,
): Promise<Map<unknown, string | undefined>> {
  const path = `${folderOf(beside.path).replace(/database\/$/, '')}settings.json`;
  const file = source.files.find((other) => other.path === path);
  const settings: Loose = object(unpacked(file && (await wholeText(file).catch(() => ''))));
  const assistants = objects(unpacked(settings.assistants ?? settings.assistants_v1));
  return new Map(assistants.map(({ id, name }) => [id, string(name)]));
}
