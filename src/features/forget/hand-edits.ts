import type { View } from '../../access/view.js';
import type { Sync } from '../../sync/sync.js';
import { readContent } from '../../vault/read-file.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import { hasGivenName } from '../../vault/scrub.js';
import { isAsWritten, type LedgerContext } from '../events/index.js';

/** A volume that is written anew is a new text, not an edit of the one before. */
const editionOf = (record: VaultRecord): string | undefined =>
  isKind(record, 'arc') ? record.fields.written : undefined;

const isReworded = (a: VaultRecord, b: VaultRecord): boolean =>
  a.body !== b.body || (a.title !== b.title && a.kind !== 'arc');

/** Tells the records whose words are the person's own from those that Keepsake or a model made. In doubt, they are the person's. */
export class HandEdits {
  readonly #events: LedgerContext;
  readonly #sync: Sync;
  readonly #view: View;
  /** Edits seen since the start, which history may not have yet. */
  readonly #seen = new Set<string>();

  constructor(events: LedgerContext, sync: Sync) {
    this.#events = events;
    this.#sync = sync;
    this.#view = events.view;
    this.#view.recordChanged.on(({ before, after }) => {
      if (!before || !after || after.kind === 'event') return;
      if (editionOf(before) !== editionOf(after)) this.#seen.delete(after.id);
      else if (isReworded(before, after)) this.#seen.add(after.id);
    });
  }

  async among(records: readonly VaultRecord[]): Promise<Set<VaultRecord>> {
    const others = records.filter(({ kind }) => kind !== 'event');
    const committed = await this.#sync.committedVersions(others.map(({ path }) => path));
    const isEdited = (record: VaultRecord): boolean => {
      if (isKind(record, 'event')) return !isAsWritten(this.#events, record);
      if (this.#seen.has(record.id) || !hasGivenName(record.path)) return true;
      if (isKind(record, 'arc') && [undefined, 'owner'].includes(record.fields.written_by)) return true;
      const first = (committed.get(record.path) ?? [])
        .flatMap(
          (bytes) => readContent(record.path, bytes, this.#view.vault.shared.rules).record?.record ?? [],
        )
        .find((version) => editionOf(version) === editionOf(record));
      return first !== undefined && isReworded(first, record);
    };
    return new Set(records.filter(isEdited));
  }
}
