import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { KeepsakeError } from '../base/errors.js';
import { readIfPresent } from '../base/files.js';
import { Signal } from '../base/signal.js';
import { decodeText } from './encoding.js';
import { bodyHash } from './ids.js';

const FOLDER = 'forgotten';

export const isForgottenList = (path: string): boolean => /^forgotten\/[^/]+\.txt$/.test(path);

/** Each device appends to a list of its own, so that the lists never clash. */
export const forgottenListOf = (device: string): string => `${FOLDER}/${device}.txt`;

/** How a record stands in a list. A path id goes with its body's hash, or it would stand for any later file of that name. */
export const forgottenName = ({ id, body }: { id: string; body: string }): string =>
  id.startsWith('path_') ? `${id} ${bodyHash(body)}` : id;

/** How one side of a forgotten exchange stands in a list, by the fingerprints of its question and answer. */
export const exchangeName = (role: string, space: string, asked: number, answered: number): string =>
  `said_${bodyHash(JSON.stringify([role, space, asked, answered]))}`;

export const idInList = (name: string): string =>
  name.startsWith('path_') ? name.replace(/ \w+$/, '') : name;

export const namesInList = (bytes: Buffer): string[] =>
  decodeText(bytes)
    .text.split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((name) => /^[^#]/.test(name));

function idsIn(file: string): string[] {
  try {
    return namesInList(readIfPresent(file) ?? Buffer.alloc(0));
  } catch {
    // Not a list: a folder, or a file that is not text.
    return [];
  }
}

/** The ids of the records and messages that must not come back, from every device's list. */
export class Forgotten {
  /** An id was added, here or on another machine. */
  readonly grew = new Signal();
  readonly #folder: string;
  #ids: ReadonlySet<string> = new Set();

  constructor(root: string) {
    this.#folder = join(root, FOLDER);
    this.reload();
  }

  get ids(): ReadonlySet<string> {
    return this.#ids;
  }

  has(id: string): boolean {
    return this.#ids.has(id);
  }

  refuse(id: string): void {
    if (this.has(id))
      throw new KeepsakeError(
        'forbidden',
        `"${id}" was forgotten. To allow it again, remove its line from the lists in ${FOLDER}/.`,
      );
  }

  reload(): void {
    const names = existsSync(`${this.#folder}/`)
      ? readdirSync(this.#folder).filter((name) => name.endsWith('.txt'))
      : [];
    const ids = names.flatMap((name) => idsIn(join(this.#folder, name)));
    const grew = ids.some((id) => !this.#ids.has(id));
    this.#ids = new Set(ids);
    if (grew) this.grew.emit();
  }
}
