import { appendFileSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { PRIVATE_MODE, readIfPresent } from './files.js';
import { tryParseJson } from './json.js';

export interface EntrySchema<T> {
  safeParse(value: unknown): { success: true; data: T } | { success: false };
}

/**
 * Machine-local state as JSON lines, holding at least the newest `keep` entries. It survives a killed
 * process but is not fsynced, and damaged lines are skipped: keep here only what can be lost.
 */
export class Journal<T> {
  readonly #file: string;
  readonly #keep: number;
  #entries: T[];
  #torn: boolean;

  constructor(file: string, schema: EntrySchema<T>, keep: number) {
    this.#file = file;
    this.#keep = keep;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const text = readIfPresent(file)?.toString() ?? '';
    this.#torn = text !== '' && !text.endsWith('\n');
    this.#entries = text.split('\n').flatMap((line) => {
      const parsed = schema.safeParse(tryParseJson(line));
      return parsed.success ? [parsed.data] : [];
    });
  }

  /** Oldest first. */
  get entries(): readonly T[] {
    return this.#entries;
  }

  append(entry: T): void {
    if (this.#entries.length >= 2 * this.#keep) this.#rewrite(this.#entries.slice(-this.#keep));
    const lead = this.#torn ? '\n' : '';
    this.#torn = true;
    appendFileSync(this.#file, `${lead}${JSON.stringify(entry)}\n`, { mode: PRIVATE_MODE });
    this.#torn = false;
    this.#entries.push(entry);
  }

  /** Erases entries from memory and from the file. */
  erase(unwanted: (entry: T) => boolean): void {
    const kept = this.#entries.filter((entry) => !unwanted(entry));
    if (kept.length < this.#entries.length) this.#rewrite(kept);
  }

  #rewrite(entries: T[]): void {
    const text = entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
    writeFileSync(`${this.#file}.new`, text, { mode: PRIVATE_MODE });
    renameSync(`${this.#file}.new`, this.#file);
    this.#entries = entries;
    this.#torn = false;
  }
}
