import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import sqlite from 'node-sqlite3-wasm';
import { Header } from 'tar';
import { ZipFile } from 'yazl';
import { compareText } from '../../src/base/text.js';
import { startKeepsake } from '../support/keepsake.js';
import { everyFile, filesIn, scratch } from '../support/scratch.js';

export type Files = Record<string, string | Buffer>;

export const KEY = `sk-${'Zq8xW3vN7mK2pL9r'.repeat(3)}`;
/** A key that no pattern knows, so that only leaving it unread keeps it out. */
export const ODD_KEY = 'plum-orchard-lantern';
export const PNG = Buffer.from('89504e470d0a1a0a0000000d4948445200ff00fe', 'hex');

export function zipOf(files: Files, options = {}) {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), path, options);
  zip.end();
  return buffer(zip.outputStream);
}

export function tarOf(files: Files, links: Record<string, string> = {}) {
  const entry = (fields: object, content = Buffer.alloc(0)) => {
    const header = new Header({ ...fields, size: content.length, mode: 0o644, mtime: new Date(0) });
    header.encode();
    return [header.block!, content, Buffer.alloc(-content.length & 511)];
  };
  return Buffer.concat([
    ...Object.entries(links).flatMap(([path, linkpath]) => entry({ path, linkpath, type: 'SymbolicLink' })),
    ...Object.entries(files).flatMap(([path, content]) =>
      entry({ path, type: 'File' }, Buffer.from(content)),
    ),
    Buffer.alloc(1024),
  ]);
}

type Tables = Record<string, Record<string, unknown>[]>;

/** An SQLite file with a table for each list of rows. The `logged` rows are in its write-ahead log alone. */
export function sqliteOf(tables: Tables, logged: Tables = {}) {
  const file = join(scratch(), 'made.db');
  const database = new sqlite.Database(file);
  const insert = (some: Tables) => {
    for (const [table, rows] of Object.entries(some))
      for (const row of rows) {
        const values = Object.values(row).map((value) =>
          value && typeof value === 'object' && !Buffer.isBuffer(value) ? JSON.stringify(value) : value,
        );
        const marks = values.map(() => '?');
        database.run(`INSERT INTO ${table} (${Object.keys(row)}) VALUES (${marks})`, values as never);
      }
  };
  database.exec('PRAGMA synchronous = OFF');
  for (const [table, rows] of Object.entries(tables))
    database.exec(`CREATE TABLE ${table} (${[...new Set(rows.flatMap(Object.keys))]})`);
  insert(tables);
  database.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL');
  insert(logged);
  const log = Object.keys(logged).length > 0 ? readFileSync(`${file}-wal`) : Buffer.alloc(0);
  const bytes = readFileSync(file);
  database.close();
  return { bytes, log };
}

/** A ChatGPT conversation. Each turn is `[id, parent, role, text]`, a minute after the one before. */
export function chatGptChat(
  id: string,
  turns: [string, string | null, string, string][],
  current = turns.at(-1)![0],
) {
  const nodes = turns.map(([node, parent, role, text], index) => {
    const content = { content_type: 'text', parts: [text] };
    const message = {
      id: node,
      author: { role },
      create_time: 1709310600.5 + 60 * index,
      content,
      metadata: {},
    };
    return [node, { id: node, parent: parent ?? 'root', message }];
  });
  const mapping = Object.fromEntries([['root', { id: 'root', parent: null, message: null }], ...nodes]);
  return { title: `About ${id}`, conversation_id: id, current_node: current, mapping };
}

export const simpleChat = (id: string, question = `Question ${id}`, answer = `Answer ${id}`) =>
  chatGptChat(id, [
    [`${id}-1`, null, 'user', question],
    [`${id}-2`, `${id}-1`, 'assistant', answer],
  ]);

/** An owner in Shanghai's zone, with ways to import into it and to see what arrived. */
export async function startImporting(options: Parameters<typeof startKeepsake>[0] = {}) {
  const keepsake = await startKeepsake({ profile: { user: 'Mei', timeZone: 'Asia/Shanghai' }, ...options });
  const { catalog, archive } = keepsake.services.vault;
  const put = (name: string, content: unknown) =>
    filesIn(join(keepsake.root, 'given')).write(
      name,
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  const putFolder = (name: string, files: Files) => {
    for (const [path, content] of Object.entries(files)) put(`${name}/${path}`, content);
    return join(keepsake.root, 'given', name);
  };
  const importPath = (path: string, more = {}) =>
    keepsake.call('import_path', { path, write: true, ...more });
  const messages = () =>
    [...archive.conversations()]
      .sort((a, b) => compareText(a.head.conversation, b.head.conversation))
      .flatMap((conversation) => conversation.messages.map((message) => message.toJSON()));
  return {
    ...keepsake,
    catalog,
    archive,
    put,
    putFolder,
    importPath,
    bring: (name: string, content: unknown, more = {}) => importPath(put(name, content), more),
    messages,
    said: () => messages().map(({ role, text }) => `${role}: ${text}`),
    vaultText: () =>
      JSON.stringify(
        Object.entries(everyFile(keepsake.places.vault)).filter(([path]) => !path.startsWith('.')),
      ),
  };
}
