import { appendFileSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { PRIVATE_MODE, readIfPresent } from './files.js';
import { tryParseJson } from './json.js';

const LINE_END = 0x0a;

/** The offset after each whole line. */
function lineEnds(bytes: Buffer): number[] {
  const ends: number[] = [];
  for (let at = bytes.indexOf(LINE_END); at !== -1; at = bytes.indexOf(LINE_END, at + 1)) ends.push(at + 1);
  return ends;
}

export interface EntrySchema<T> {
  safeParse(value: unknown): { success: true; data: T } | { success: false };
}

/**
 * Machine-local state as JSON lines, holding at least the newest `keep` entries. It survives a killed
 * process but is not fsynced, and damaged lines are skipped: keep here only what can be lost. It is
 * parsed when its entries are first needed, so that a start does not wait for it.
 */
export class Journal<T> {
  readonly #file: string;
  readonly #keep: number;
  readonly #schema: EntrySchema<T>;
  #entries: T[] | undefined;
  #lines: number;
  #torn: boolean;

  constructor(file: string, schema: EntrySchema<T>, keep: number) {
    this.#file = file;
    this.#schema = schema;
    this.#keep = keep;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const bytes = readIfPresent(file) ?? Buffer.alloc(0);
    this.#lines = lineEnds(bytes).length;
    this.#torn = bytes.length > 0 && bytes.at(-1) !== LINE_END;
    if (bytes.length === 0) this.#entries = [];
  }

  /** Oldest first. */
  get entries(): readonly T[] {
    this.#entries ??= this.#parse(readIfPresent(this.#file));
    return this.#entries;
  }

  /** Like `entries`, but that the journal keeps no copy. */
  read(): readonly T[] {
    return this.#entries ?? this.#parse(readIfPresent(this.#file));
  }

  append(entry: T): void {
    if (this.#lines >= 2 * this.#keep) this.#dropOldest();
    const lead = this.#torn ? '\n' : '';
    this.#torn = true;
    appendFileSync(this.#file, `${lead}${JSON.stringify(entry)}\n`, { mode: PRIVATE_MODE });
    this.#torn = false;
    this.#lines++;
    this.#entries?.push(entry);
  }

  /** Erases entries from memory and from the file. */
  erase(unwanted: (entry: T) => boolean): void {
    const kept = this.entries.filter((entry) => !unwanted(entry));
    if (kept.length < this.entries.length) this.#rewrite(kept);
  }

  #parse(bytes: Buffer = Buffer.alloc(0)): T[] {
    const entries: T[] = [];
    let start = 0;
    for (const end of [...lineEnds(bytes), bytes.length]) {
      const parsed = this.#schema.safeParse(tryParseJson(bytes.toString('utf8', start, end)));
      if (parsed.success) entries.push(parsed.data);
      start = end;
    }
    return entries;
  }

  /** By lines, since parsing them all would hold up whoever appends. */
  #dropOldest(): void {
    const bytes = readIfPresent(this.#file) ?? Buffer.alloc(0);
    const ends = lineEnds(bytes);
    this.#replace(
      bytes.subarray(ends.at(-this.#keep - 1) ?? 0, ends.at(-1) ?? 0),
      Math.min(this.#keep, ends.length),
    );
    this.#entries = this.#entries?.slice(-this.#keep);
  }

  #rewrite(entries: T[]): void {
    this.#replace(entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''), entries.length);
    this.#entries = entries;
  }

  #replace(content: string | Buffer, lines: number): void {
    writeFileSync(`${this.#file}.new`, content, { mode: PRIVATE_MODE });
    renameSync(`${this.#file}.new`, this.#file);
    this.#lines = lines;
    this.#torn = false;
  }
}
