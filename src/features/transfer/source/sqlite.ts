import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { randomName } from '../../../base/hash.js';
import type { Loose } from '../loose.js';
import { diskFile, nameOf, type Source, type SourceFile, spool } from './source.js';

export interface Database {
  tables: string[];
  has(table: string): boolean;
  /** All the columns of the rows that a clause such as `WHERE id = ?` selects. A missing table has none. */
  rows(table: string, clause?: string, ...values: string[]): Generator<Loose>;
  close(): void;
}

export const isSqlite = (head: Buffer): boolean => head.toString('latin1', 0, 16) === 'SQLite format 3\0';

/** The log of a database that was named alone. */
function logBeside({ onDisk }: SourceFile, names: readonly string[]): SourceFile | undefined {
  for (const name of onDisk ? names : []) {
    const file = join(dirname(onDisk ?? ''), nameOf(name));
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isFile() && file !== onDisk) return diskFile(file, name, stats);
  }
  return undefined;
}

/** Opens a copy of the database, together with the write-ahead log that may hold its newest rows. */
export async function openDatabase(
  file: SourceFile,
  { source, scratch }: { source: Source; scratch: string },
): Promise<Database> {
  const name = randomName();
  const copy = await spool(file.bytes(), scratch, name);
  // RikkaHub names its log without the database's extension.
  const logNames = [`${file.path}-wal`, file.path.replace(/\.\w+$/, '-wal')];
  const log =
    source.files.find((other) => other !== file && logNames.includes(other.path)) ??
    logBeside(file, logNames);
  if (log) await spool(log.bytes(), scratch, `${name}-wal`);
  const { default: sqlite } = await import('node-sqlite3-wasm');
  const database = new sqlite.Database(copy, { fileMustExist: true });
  try {
    // This build has no shared memory, without which SQLite reads a log only under an exclusive lock.
    database.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA trusted_schema = OFF');
    const listed = database.all("SELECT lower(name) AS name FROM sqlite_master WHERE type = 'table'");
    const tables = listed.map((row) => String(row.name));
    const has = (table: string): boolean => tables.includes(table.toLowerCase());
    function* rows(table: string, clause = '', ...values: string[]): Generator<Loose> {
      if (!has(table)) return;
      const statement = database.prepare(`SELECT * FROM "${table}" ${clause}`);
      try {
        yield* statement.iterate(values);
      } finally {
        statement.finalize();
      }
    }
    return { tables, has, rows, close: () => database.close() };
  } catch (error) {
    database.close();
    throw error;
  }
}
