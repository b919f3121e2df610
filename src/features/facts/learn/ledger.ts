import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Vault } from '../../../vault/vault.js';

const FOLDER = 'learnt';

/** `words` is the way that needs no key, and `model` a chat model's or an agent's. */
export type Way = 'words' | 'model';

/**
 * The messages that facts have been learnt from, in one list for each device. It travels with the vault, so that no
 * machine learns from them again, whatever has become of their facts.
 */
export class Ledger {
  readonly #vault: Vault;
  /** By message and way, the facts that were written. */
  readonly #lines = new Map<string, string[]>();
  readonly #sizes = new Map<string, number>();
  readonly #unsaved: string[] = [];

  constructor(vault: Vault) {
    this.#vault = vault;
  }

  /** Takes in what other machines have added. */
  reload(): void {
    const folder = join(this.#vault.root, FOLDER);
    for (const name of existsSync(`${folder}/`) ? readdirSync(folder) : []) {
      const stats = statSync(join(folder, name), { throwIfNoEntry: false });
      if (!name.endsWith('.txt') || !stats?.isFile() || this.#sizes.get(name) === stats.size) continue;
      this.#sizes.set(name, stats.size);
      for (const line of readFileSync(join(folder, name), 'utf8').split('\n')) {
        const [message, way, ...facts] = line.trim().split(' ');
        this.#lines.set(`${message} ${way}`, facts);
      }
    }
  }

  has(messageId: string, way: Way): boolean {
    return this.#lines.has(`${messageId} ${way}`);
  }

  /** Those that were learnt without a key. */
  factsOf(messageId: string): readonly string[] {
    return this.#lines.get(`${messageId} words`) ?? [];
  }

  add(messageId: string, way: Way, facts: string[] = []): void {
    if (this.has(messageId, way)) return;
    this.#lines.set(`${messageId} ${way}`, facts);
    this.#unsaved.push(`${[messageId, way, ...facts].join(' ')}\n`);
  }

  async save(): Promise<void> {
    const lines = this.#unsaved.splice(0);
    if (lines.length === 0) return;
    const append = (current: Buffer = Buffer.alloc(0)): Buffer =>
      Buffer.from(current.toString().replace(/(?<=[^\n])$/, '\n') + lines.join(''));
    await this.#vault.writer.write(`${FOLDER}/${this.#vault.device}.txt`, append).catch((error) => {
      this.#unsaved.unshift(...lines);
      throw error;
    });
  }
}
