import { join } from 'node:path';
import type { View } from '../../access/view.js';
import { readIfPresent, writeAtomically } from '../../base/files.js';
import { digest } from '../../base/hash.js';
import { SerialQueue, within } from '../../base/pacing.js';
import type { KeptVersions } from '../../sync/kept-versions.js';
import { exchangeName, forgottenListOf, forgottenName, idInList } from '../../vault/forgotten.js';
import { KINDS } from '../../vault/kinds.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { fingerprintOf } from '../../vault/transcript/message.js';
import { removeMessages } from '../../vault/transcript/remove.js';
import { approvedId } from '../suggestions/index.js';

/** Everything that goes. */
export interface Removal {
  records: VaultRecord[];
  messages: Message[];
  /** Files that only they refer to. */
  attachments: string[];
}

/** Erases what the caches outside the vault hold of the forgotten ids. */
export type Eraser = (ids: ReadonlySet<string>) => Promise<void>;

const CLOSE_MS = 5000;

const isListable = ({ id, kind }: VaultRecord): boolean => !KINDS[kind].bookkeeping && !/^#|[\r\n]/.test(id);

/** A chat app still has its own copy, and would send it again under other ids. */
function forgottenExchange(view: View, message: Message): string[] {
  const [asked, answered] = message.role === 'user' ? view.around(message, 0, 1) : view.around(message, 1, 0);
  if (asked?.role !== 'user' || answered?.role !== 'assistant') return [];
  return [exchangeName(message.role, message.head.space, fingerprintOf(asked), fingerprintOf(answered))];
}

/** Adds what cannot stay without the given things: their conflict files and Tracks, and attachments that nothing else has. */
export function removalOf(
  view: View,
  records: readonly VaultRecord[],
  messages: readonly Message[],
): Removal {
  const all = new Set(records);
  for (const record of records.length > 0 ? view.records() : [])
    if (record.conflictOf && records.some((one) => one === view.resolve(record.conflictOf ?? {})))
      all.add(record);
  // An approved suggestion holds the same words as what it made.
  for (const suggestion of view.ofKind('suggestion'))
    if (records.some(({ id }) => id === approvedId(suggestion.id))) all.add(suggestion);
  // A relation quotes both its Scenes, and means nothing without either.
  for (const record of records)
    for (const relation of view.linkingTo(record, 'relation', ({ fields }) => [fields.from, fields.to]))
      all.add(relation);
  // A Track is named in the words of its first Event.
  for (const record of records) {
    const track = isKind(record, 'event') && record.fields.track && view.resolve(record.fields.track);
    if (track && track.kind === 'track') all.add(track);
  }
  const ofMessage = ({ id, attachments = [] }: Message): string[] =>
    [...attachments, ...[...view.marksOn(id)].flatMap((mark) => mark.attachments ?? [])].flatMap(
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
    const stored = view
      .conversations()
      .flatMap(({ files }) => files)
      .flatMap((file) => file.messages);
    for (const path of stored.filter(({ id }) => !ids.has(id)).flatMap(ofMessage)) files.delete(path);
    for (const record of view.records())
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
  readonly #view: View;
  readonly #kept: KeptVersions;
  /** Holds a hash of the lists for which the caches were last erased. */
  readonly #erasedFile: string;
  readonly #queue = new SerialQueue();

  constructor(view: View, kept: KeptVersions, stateFolder: string, eraser: Eraser) {
    this.#eraser = eraser;
    this.#view = view;
    this.#kept = kept;
    this.#erasedFile = join(stateFolder, 'erased');
  }

  /** The list is written first, so that a crash leaves the rest to `sweep`. */
  forget(removal: Removal): Promise<void> {
    return this.#queue.run(async () => {
      const view = this.#view;
      const names = [
        ...removal.records.filter(isListable).map(forgottenName),
        ...removal.messages.map(({ id }) => id),
        ...removal.messages.flatMap((message) => forgottenExchange(view, message)),
      ];
      const ids = [...new Set(names)].filter((name) => !view.vault.forgotten.has(name));
      if (ids.length > 0)
        await view.vault.writer.write(forgottenListOf(view.device), (current = Buffer.alloc(0)) =>
          Buffer.from(`${current.toString().replace(/(?<=[^\n])$/, '\n')}${ids.join('\n')}\n`),
        );
      // What never reached history does not get there now.
      this.#kept.discardAt(await this.#remove(removal));
      await this.#erase(new Set([...removal.records, ...removal.messages].map(({ id }) => id)));
    });
  }

  /** Removes whatever is listed and still here, as when another machine had a copy or an edit of it. */
  sweep(): Promise<void> {
    return this.#queue.run(async () => {
      const view = this.#view;
      const { forgotten } = view.vault;
      if (forgotten.ids.size === 0) return;
      const ids = [...forgotten.ids].map(idInList);
      const removal = removalOf(
        this.#view,
        ids.flatMap((id) => view.get(id) ?? []).filter((record) => forgotten.has(forgottenName(record))),
        ids.flatMap((id) => view.storedMessage(id) ?? []),
      );
      const removed = await this.#remove(removal);
      if (removed.length > 0 || readIfPresent(this.#erasedFile)?.toString() !== this.#listHash())
        await this.#erase(new Set(ids));
    });
  }

  /** Sweeps now, and whenever a list grows. */
  watch(onFailure: (error: unknown) => void): { close(): Promise<void> } {
    const sweep = (): void => void this.sweep().catch(onFailure);
    const unsubscribe = this.#view.vault.forgotten.grew.on(sweep);
    sweep();
    return {
      close: async () => {
        unsubscribe();
        // Erasing vectors waits for a model that may still be downloading. The next start finishes it.
        await within(CLOSE_MS, this.#queue.drained());
      },
    };
  }

  async #remove({ records, messages, attachments }: Removal): Promise<string[]> {
    const paths = [...records.map(({ path }) => path), ...attachments];
    for (const path of paths) await this.#view.vault.writer.write(path, () => null);
    return messages.length > 0
      ? [...paths, ...(await removeMessages(this.#view.vault, new Set(messages.map(({ id }) => id))))]
      : paths;
  }

  async #erase(ids: ReadonlySet<string>): Promise<void> {
    const hash = this.#listHash();
    await this.#eraser(ids);
    await writeAtomically(this.#erasedFile, hash);
  }

  #listHash(): string {
    return digest([...this.#view.vault.forgotten.ids].sort().join());
  }
}

declare module '../../operations/operation.js' {
  interface Services {
    forgetting: Forgetting;
  }
}
