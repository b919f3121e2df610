import type { View } from '../../access/view.js';
import type { Logger } from '../../base/log.js';
import { decodeText, encodeText } from '../../vault/encoding.js';
import { openLetter } from '../../vault/envelope.js';
import type { Problem } from '../../vault/problems.js';
import { envelopeOf, isSealed, type VaultRecord } from '../../vault/record.js';
import { patchRecord } from '../../vault/record-text.js';

const RETRY_MS = 30_000;

/**
 * Opens an envelope in place. The result depends on the sealed file alone, never on the clock, the device or
 * the settings, so machines that open it on their own write the same bytes. What a person added is kept.
 */
async function open(view: View, { path }: VaultRecord): Promise<void> {
  await view.vault.writer.write(path, (current) => {
    const record = view.at(view.vault.reader.refresh(path));
    const envelope = record && envelopeOf(record);
    if (!current || !envelope) return undefined;
    const { unlock_at, title, body } = openLetter(envelope);
    if (Date.parse(unlock_at) > view.clock.now()) return undefined;
    const decoded = decodeText(current);
    const fields = { unlock_at, sealed: undefined, title };
    const text = patchRecord(decoded.text, fields, `${body}\n\n${record.body}`);
    return encodeText({ ...decoded, text });
  });
}

/** The records that wait for their `unlock_at`. */
export class Darkroom {
  readonly #view: View;
  readonly #log: Logger;
  /** Each with the time at which to open it, or to try again. */
  readonly #waiting = new Map<VaultRecord, number>();
  #opening: Promise<unknown> = Promise.resolve();

  constructor(view: View, log: Logger) {
    this.#view = view;
    this.#log = log;
    const { clock } = view;
    view.recordChanged.on(({ before, after }) => {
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
    const view = this.#view;
    const now = view.clock.now();
    this.#view.index.addUnlocked();
    for (const [record, at] of this.#waiting) {
      if (at > now) continue;
      if (!envelopeOf(record)) {
        this.#waiting.delete(record);
        continue;
      }
      this.#waiting.set(record, now + RETRY_MS);
      this.#opening = this.#opening
        .then(() => open(view, record))
        .catch((error) => this.#log.warn(`${record.path} could not be opened`, error));
    }
    await this.#opening;
  }
}

declare module '../../operations/operation.js' {
  interface Services {
    darkroom: Darkroom;
  }
}
