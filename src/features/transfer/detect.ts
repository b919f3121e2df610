import { isObject } from '../../base/json.js';
import { clip, oneLine } from '../../base/text.js';
import { FileFault } from '../../vault/problems.js';
import { readPrefixedText, speakersIn } from './chats/prefixed-text.js';
import {
  APP_FORMATS,
  BACKUP_FORMATS,
  CLAUDE_MEMORY,
  DATABASE_FORMATS,
  MEMORY_LIST,
  NOTES,
  PLAIN_FORMATS,
  PREFIXED_TEXT,
  RULES,
} from './formats.js';
import type { Findings, Found, Reading } from './found.js';
import { object } from './loose.js';
import { fencedJson } from './source/fenced-json.js';
import { openJsonBackup } from './source/json-backup.js';
import { type JsonItem, type JsonLayout, jsonItems, jsonLayout } from './source/json-items.js';
import { packingOf } from './source/open-source.js';
import { headOf, type SourceFile } from './source/source.js';
import { isSqlite, openDatabase } from './source/sqlite.js';
import { textHead } from './source/text.js';
import { isRulesFile, readRules } from './stores/agent-rules.js';
import { isClaudeMemory, readClaudeMemory } from './stores/claude-memory.js';
import { isMarkdown, readNote } from './stores/markdown-notes.js';
import { isMemoryList, readMemoryList } from './stores/saved-memories.js';
import { sereinBackup } from './stores/serein-backup.js';
import { isSereinMarkdown, readSereinMarkdown } from './stores/serein-markdown.js';

export interface Known {
  format: string;
  /** Anyone could have written such a file. Inside an app's backup it is an upload or a setting. */
  plain?: boolean;
  /** It may lie among a person's notes, and does not make their folder an app's. */
  fromNotes?: boolean;
  comesLast?: boolean | undefined;
  read(): Findings;
}

/** What a file is, in words, when it has no format that is known. */
export type Unknown = string;

export const EMPTY_LIST = 'a JSON list with no objects in it';

const HEAD_CHARS = 64 << 10;
const ITEMS_TRIED = 50;
const SIGNATURES: readonly [RegExp, string][] = [
  [/^%PDF-/, 'a PDF'],
  [/^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP)/s, 'an image'],
  [
    /^(7z\xbc\xaf|Rar!.{2,3}\0|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd)/s,
    'a 7z, RAR, bzip2, xz or zstd archive. Unpack it first',
  ],
];

function describeJson(item: JsonItem | undefined): Unknown {
  if (!item) return EMPTY_LIST;
  if (item.cutShort) return 'JSON that ends in the middle';
  if (item.value === undefined) return `JSON that is not valid, from ${item.where} on`;
  return `JSON with the keys: ${clip(Object.keys(object(item.value)).join(', '), 200) || 'none'}`;
}

async function detectJson(file: SourceFile, layout: JsonLayout, reading: Reading): Promise<Known | Unknown> {
  let [first, tried]: [JsonItem | undefined, number] = [undefined, 0];
  for await (const item of jsonItems(file, layout)) {
    const { value } = item;
    const format =
      isObject(value) && [...APP_FORMATS, ...PLAIN_FORMATS].find(({ matches }) => matches(value));
    if (format)
      return {
        format: format.name,
        plain: PLAIN_FORMATS.includes(format),
        comesLast: format.comesLast?.(value),
        read: () => format.read(jsonItems(file, layout), file, reading),
      };
    first ??= item;
    if (++tried === ITEMS_TRIED) break;
  }
  return describeJson(first);
}

async function detectBackup(file: SourceFile, reading: Reading): Promise<Known | undefined> {
  const backup = await openJsonBackup(file);
  const format = backup && BACKUP_FORMATS.find(({ matches }) => matches(backup.outline));
  return backup && format && { format: format.name, read: () => format.read(backup, file, reading) };
}

async function detectAnyJson(
  file: SourceFile,
  head: string,
  reading: Reading,
): Promise<Known | Unknown | undefined> {
  const layout = jsonLayout(head);
  const backup = /^\s*\{/.test(head) ? await detectBackup(file, reading) : undefined;
  return backup ?? (layout && detectJson(file, layout, reading));
}

async function detectDatabase(file: SourceFile, reading: Reading): Promise<Known | Unknown> {
  const database = await openDatabase(file, reading);
  const format = DATABASE_FORMATS.find(({ matches }) => matches(database));
  if (!format) {
    database.close();
    return `an SQLite database with the tables: ${clip(database.tables.join(', '), 200) || 'none'}`;
  }
  async function* read(): AsyncGenerator<Found> {
    try {
      if (format) yield* format.read(database, file, reading);
    } finally {
      database.close();
    }
  }
  return { format: format.name, read };
}

/** The format and reader of a Markdown file that is more than a note. */
function specialMarkdown(
  file: SourceFile,
  head: string,
  reading: Reading,
): [string, typeof readNote] | undefined {
  if (isRulesFile(file.path)) return [RULES, readRules];
  if (isSereinMarkdown(head)) return [sereinBackup.name, readSereinMarkdown];
  return isClaudeMemory(file, head, reading) ? [CLAUDE_MEMORY, readClaudeMemory] : undefined;
}

async function detectText(file: SourceFile, reading: Reading): Promise<Known | Unknown> {
  const head = await textHead(file, HEAD_CHARS);
  if (head.includes('\0')) return 'binary data';
  const reader = isMarkdown(file.path) && specialMarkdown(file, head, reading);
  if (reader) return { format: reader[0], fromNotes: true, read: () => reader[1](file, reading) };
  const markdown = isMarkdown(file.path);
  // Among notes, one that shows some JSON is a note.
  const fenced = markdown && reading.source.kind !== 'file' ? undefined : fencedJson(file, head);
  const inFence = fenced && (await detectAnyJson(fenced, await textHead(fenced, HEAD_CHARS), reading));
  const chatty = inFence && speakersIn(head.slice(0, HEAD_CHARS), reading.names);
  if (inFence && !chatty && (!markdown || typeof inFence !== 'string')) return inFence;
  const json = await detectAnyJson(file, head, reading);
  // A note may quote a line of JSON.
  if (json && (!markdown || (typeof json !== 'string' && /^\s*[[{]/.test(head)))) return json;
  const hasMatter = /^\s*---[ \t]*\n/.test(head);
  const speakers = hasMatter ? undefined : speakersIn(head.slice(0, HEAD_CHARS), reading.names);
  if (speakers && (markdown || reading.source.kind === 'file' || /\.(txt|log)$/i.test(file.path)))
    return { format: PREFIXED_TEXT, plain: true, read: () => readPrefixedText(file, speakers) };
  const alone = reading.source.kind === 'file' && reading.notesAs === 'document' && !hasMatter;
  const source = alone && isMemoryList(file, head) ? 'chatgpt' : 'list';
  if (source === 'chatgpt' || (reading.notesAs === 'fact' && (markdown || /\.txt$/i.test(file.path))))
    return { format: MEMORY_LIST, plain: true, read: () => readMemoryList(file, source, reading) };
  if (markdown || (hasMatter && reading.source.kind === 'file'))
    return { format: NOTES, plain: true, read: () => readNote(file, reading) };
  if (head.trim() === '') return 'an empty file';
  if (/^\s*<(!doctype html|html)/i.test(head))
    return /activity\.html$/i.test(file.path)
      ? 'a web page. In Google Takeout, set the format of My Activity to JSON and export again'
      : 'a web page. Import the JSON or the zip beside it';
  // Cut at a space, so that no secret is cut into something that redaction would miss.
  const start = /^.{0,60}(?= |$)/.exec(oneLine(head.slice(0, 1000)))?.[0] ?? '';
  return `text with no speakers such as "User:" and "Assistant:", starting "${start}"`;
}

/** Tells a file's format from its content. */
export async function detect(file: SourceFile, reading: Reading): Promise<Known | Unknown> {
  const head = await headOf(file, 512);
  if (isSqlite(head)) return detectDatabase(file, reading);
  if (packingOf(head)) return 'an archive inside another. Import it on its own';
  const [, kind] = SIGNATURES.find(([pattern]) => pattern.test(head.toString('latin1', 0, 16))) ?? [];
  try {
    return kind ?? (await detectText(file, reading));
  } catch (error) {
    if (!(error instanceof FileFault) || isMarkdown(file.path)) throw error;
    return 'binary data, or text that is damaged or not UTF-8, UTF-16 or GB18030';
  }
}
