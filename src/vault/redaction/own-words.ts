import { join } from 'node:path';
import { z } from 'zod';
import { PRIVATE_MODE, readIfPresent, writeAtomically } from '../../base/files.js';
import { digest, randomName } from '../../base/hash.js';
import { tryParseJson } from '../../base/json.js';

const SALT_CHARS = 8;
/** Ten bits: enough to know a word when it is typed again, and too few to find it by trying. */
const CHECK_CHARS = 2;

const folded = (word: string): string => word.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
const markWith = (salt: string, word: string): string =>
  `${salt}-${digest(salt + folded(word), CHECK_CHARS)}`;

export const sameWord = (a: string, b: string): boolean => folded(a) === folded(b);
export const newMark = (word: string): string => markWith(randomName(SALT_CHARS), word);
export const fitsMark = (mark: string, word: string): boolean =>
  mark === markWith(mark.slice(0, SALT_CHARS), word);

/**
 * The words that the person wants filtered. They stay in the home. The vault holds a mark for each, by which
 * another machine can tell that it lacks one.
 */
export class OwnWords {
  readonly #file: string | undefined;

  constructor(home: string | undefined) {
    this.#file = home && join(home, 'filtered-words.json');
  }

  /** The word behind each mark, or `undefined` where this machine does not have it. */
  behind(marks: readonly string[]): Map<string, string | undefined> {
    const stored = marks.length > 0 ? this.#read() : {};
    const known = marks.flatMap((mark) => stored[mark] ?? []);
    return new Map(marks.map((mark) => [mark, stored[mark] ?? known.find((word) => fitsMark(mark, word))]));
  }

  /** With no word, the marks' words are dropped. */
  async set(marks: readonly string[], word: string | undefined): Promise<void> {
    const next = { ...this.#read(), ...Object.fromEntries(marks.map((mark) => [mark, word])) };
    if (this.#file) await writeAtomically(this.#file, JSON.stringify(next), { mode: PRIVATE_MODE });
  }

  #read(): Record<string, string> {
    const text = (this.#file && readIfPresent(this.#file)?.toString()) ?? '';
    return z.record(z.string(), z.string()).safeParse(tryParseJson(text)).data ?? {};
  }
}
