import { join } from 'node:path';
import { linkingTo } from '../../access/backlinks.js';
import { readIfPresent, writeAtomically } from '../../base/files.js';
import { digest } from '../../base/hash.js';
import { SerialQueue, within } from '../../base/pacing.js';
import type { KeptVersions } from '../../sync/kept-versions.js';
import { forgottenListOf, forgottenName, idInList } from '../../vault/forgotten.js';
import type { Kind } from '../../vault/kinds.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { removeMessages } from '../../vault/transcript/remove.js';
import type { Vault } from '../../vault/vault.js';
import { approvedId } from '../suggestions/index.js';

/** Everything that goes. */
export interface Doomed {
  records: VaultRecord[];
  messages: Message[];
  /** Files that only they refer to. */
  attachments: string[];
}

/** Erases what the caches outside the vault hold of the forgotten ids. */
export type Eraser = (ids: ReadonlySet<string>) => Promise<void>;

const CLOSE_MS = 5000;

/** Keepsake makes these again under the same id whenever it needs them. */
const BOOKKEEPING: ReadonlySet<Kind> = new Set(['project_profile', 'mood', 'settlement', 'track']);

const isListable = ({ id, kind }: VaultRecord): boolean => !BOOKKEEPING.has(kind) && !/^#|[\r\n]/.test(id);

/** Adds what cannot stay without the given things: their conflict files and Tracks, and attachments that nothing else has. */
export function doomed(vault: Vault, records: readonly VaultRecord[], messages: readonly Message[]): Doomed {
  const all = new Set(records);
  for (const record of records.length > 0 ? vault.catalog.all() : [])
    if (record.conflictOf && records.some((one) => one === vault.catalog.resolve(record.conflictOf ?? {})))
      all.add(record);
  // An approved suggestion holds the same words as what it made.
  for (const suggestion of vault.catalog.ofKind('suggestion'))
    if (records.some(({ id }) => id === approvedId(suggestion.id))) all.add(suggestion);
  // A relation quotes both its Scenes, and means nothing without either.
  for (const record of records)
    for (const relation of linkingTo(vault.catalog, record, 'relation', ({ fields }) => [
      fields.from,
      fields.to,
    ]))
      all.add(relation);
  // A Track is named in the words of its first Event.
  for (const record of records) {
    const track =
      isKind(record, 'event') && record.fields.track && vault.catalog.resolve(record.fields.track);
    if (track && track.kind === 'track') all.add(track);
  }
  const ofMessage = ({ id, attachments = [] }: Message): string[] =>
    [...attachments, ...[...vault.archive.marksOn(id)].flatMap((mark) => mark.attachments ?? [])].flatMap(
      ({ path }) => path ?? [],
    );
  const ofRecord = (record: VaultRecord): string[] =>
    isKind(record, 'upload') && record.fields.file ? [record.fields.file] : [];
  const files = new Set(
    [...messages.flatMap(ofMessage), ...[...all].flatMap(ofRecord)].filter((path) =>
      /^attachments\/(?!.*\.\.)/.test(path),
    ),
  );
  if (files.size > 0) {
    const ids = new Set(messages.map(({ id }) => id));
    const stored = [...vault.archive.conversations()]
      .flatMap(({ files }) => files)
      .flatMap((file) => file.messages);
    for (const path of stored.filter(({ id }) => !ids.has(id)).flatMap(ofMessage)) files.delete(path);
    for (const record of vault.catalog.all())
      for (const path of all.has(record) ? [] : files)
        if (ofRecord(record).includes(path) || record.body.includes(path)) files.delete(path);
  }
  return {
    records: [...all],
    messages: [...new Map(messages.map((message) => [message.id, message])).values()],
    attachments: [...files],
  };
}

/** Removes things for good: from the files, from this machine's caches, and through the lists from every other machine's. */
export class Forgetting {
  readonly #eraser: Eraser;
  readonly #vault: Vault;
  readonly #kept: KeptVersions;
  /** Holds a hash of the lists for which the caches were last erased. */
  readonly #erasedFile: string;
  readonly #queue = new SerialQueue();

  constructor(vault: Vault, kept: KeptVersions, stateFolder: string, eraser: Eraser) {
    this.#eraser = eraser;
    this.#vault = vault;
    this.#kept = kept;
    this.#erasedFile = join(stateFolder, 'erased');
  }

  /** The list is written first, so that a crash leaves the rest to `sweep`. */
  forget(things: Doomed): Promise<void> {
    return this.#queue.run(async () => {
      const vault = this.#vault;
      const names = [
        ...things.records.filter(isListable).map(forgottenName),
        ...things.messages.map(({ id }) => id),
      ];
      const ids = names.filter((name) => !vault.forgotten.has(name));
      if (ids.length > 0)
        await vault.writer.write(forgottenListOf(vault.device), (current = Buffer.alloc(0)) =>
          Buffer.from(`${current.toString().replace(/(?<=[^\n])$/, '\n')}${ids.join('\n')}\n`),
        );
      // What never reached history does not get there now.
      this.#kept.discardAt(await this.#remove(things));
      await this.#erase(new Set([...things.records, ...things.messages].map(({ id }) => id)));
    });
  }

  /** Removes whatever is listed and still here, as when another machine had a copy or an edit of it. */
  sweep(): Promise<void> {
    return this.#queue.run(async () => {
      const { catalog, archive, forgotten } = this.#vault;
      if (forgotten.ids.size === 0) return;
      const ids = [...forgotten.ids].map(idInList);
      const things = doomed(
        this.#vault,
        ids.flatMap((id) => catalog.get(id) ?? []).filter((record) => forgotten.has(forgottenName(record))),
        ids.flatMap((id) => archive.stored(id) ?? []),
      );
      const removed = await this.#remove(things);
      if (removed.length > 0 || readIfPresent(this.#erasedFile)?.toString() !== this.#listHash())
        await this.#erase(new Set(ids));
    });
  }

  /** Sweeps now, and whenever a list grows. */
  watch(onFailure: (error: unknown) => void): { close(): Promise<void> } {
    const sweep = (): void => void this.sweep().catch(onFailure);
    const unsubscribe = this.#vault.forgotten.grew.on(sweep);
    sweep();
    return {
      close: async () => {
        unsubscribe();
        // Erasing vectors waits for a model that may still be downloading. The next start finishes it.
        await within(CLOSE_MS, this.#queue.drained());
      },
    };
  }

  async #remove({ records, messages, attachments }: Doomed): Promise<string[]> {
    const paths = [...records.map(({ path }) => path), ...attachments];
    for (const path of paths) await this.#vault.writer.write(path, () => null);
    return messages.length > 0
      ? [...paths, ...(await removeMessages(this.#vault, new Set(messages.map(({ id }) => id))))]
      : paths;
  }

  async #erase(ids: ReadonlySet<string>): Promise<void> {
    const hash = this.#listHash();
    await this.#eraser(ids);
    await writeAtomically(this.#erasedFile, hash);
  }

  #listHash(): string {
    return digest([...this.#vault.forgotten.ids].sort().join());
  }
}
