import type { Logger } from '../../base/log.js';
import type { SearchIndex } from '../../search/search-index.js';
import { decodeText, encodeText } from '../../vault/encoding.js';
import { openLetter } from '../../vault/envelope.js';
import type { Problem } from '../../vault/problems.js';
import { envelopeOf, isSealed, type VaultRecord } from '../../vault/record.js';
import { patchRecord } from '../../vault/record-text.js';
import type { Vault } from '../../vault/vault.js';

const RETRY_MS = 30_000;

/**
 * Opens an envelope in place. The result depends on the sealed file alone, never on the clock, the device or
 * the settings, so machines that open it on their own write the same bytes. What a person added is kept.
 */
async function open(vault: Vault, { path }: VaultRecord): Promise<void> {
  await vault.writer.write(path, (current) => {
    const record = vault.catalog.at(vault.reader.refresh(path));
    const envelope = record && envelopeOf(record);
    if (!current || !envelope) return undefined;
    const { unlock_at, title, body } = openLetter(envelope);
    if (Date.parse(unlock_at) > vault.clock.now()) return undefined;
    const decoded = decodeText(current);
    const fields = { unlock_at, sealed: undefined, title };
    const text = patchRecord(decoded.text, fields, `${body}\n\n${record.body}`);
    return encodeText({ ...decoded, text });
  });
}

/** The records that wait for their `unlock_at`. */
export class Darkroom {
  readonly #index: SearchIndex;
  readonly #log: Logger;
  /** Each with the time at which to open it, or to try again. */
  readonly #waiting = new Map<VaultRecord, number>();
  #opening: Promise<unknown> = Promise.resolve();

  constructor(index: SearchIndex, log: Logger) {
    this.#index = index;
    this.#log = log;
    const { catalog, clock } = index.vault;
    catalog.changed.on(({ before, after }) => {
      if (before) this.#waiting.delete(before);
      if (after && isSealed(after, clock.now())) this.#waiting.set(after, Date.parse(after.unlockAt ?? ''));
    });
  }

  /** Of every space, the next to open first. */
  get sealed(): VaultRecord[] {
    const opensAt = ({ unlockAt = '' }: VaultRecord): number => Date.parse(unlockAt);
    return [...this.#waiting.keys()].sort((a, b) => opensAt(a) - opensAt(b));
  }

  /** Files that are hidden until a date, but whose text any editor shows. */
  problems(): Problem[] {
    return this.sealed
      .filter((record) => !envelopeOf(record))
      .map(({ path, unlockAt }) => ({
        path,
        code: 'unsealed',
        message: `The file is hidden until ${unlockAt}, but unsealed: its text can be read in any editor and in the history. "keepsake diary write --unlock" seals an entry.`,
      }));
  }

  /** Opens what is due. It costs nothing when nothing is, and never fails. */
  async openDue(): Promise<void> {
    const { vault } = this.#index;
    const now = vault.clock.now();
    this.#index.addUnlocked();
    for (const [record, at] of this.#waiting) {
      if (at > now) continue;
      if (!envelopeOf(record)) {
        this.#waiting.delete(record);
        continue;
      }
      this.#waiting.set(record, now + RETRY_MS);
      this.#opening = this.#opening
        .then(() => open(vault, record))
        .catch((error) => this.#log.warn(`${record.path} could not be opened`, error));
    }
    await this.#opening;
  }
}
