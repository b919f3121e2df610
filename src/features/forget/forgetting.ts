import { join } from 'node:path';
import type { View } from '../../access/view.js';
import { readIfPresent, writeAtomically } from '../../base/files.js';
import { digest } from '../../base/hash.js';
import { SerialQueue, within } from '../../base/pacing.js';
import { fold } from '../../search/tokenizer.js';
import type { Sync } from '../../sync/sync.js';
import { exchangeName, forgottenListOf, forgottenName, idInList } from '../../vault/forgotten.js';
import { KINDS } from '../../vault/kinds.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import { listedName } from '../../vault/scrub.js';
import { fingerprintOf, type Message } from '../../vault/transcript/message.js';
import { removeMessages } from '../../vault/transcript/remove.js';
import type { LedgerContext } from '../events/index.js';
import { HandEdits } from './hand-edits.js';
import { mendLinks, rebuild, renameTranscripts } from './rebuild.js';
import { type Removal, removalOf } from './removal.js';
import { heed } from './requests.js';
import type { Selection } from './select.js';
import { derivedFrom, type Reach, type Spread, spreadOf } from './spread.js';

/** Erases what the caches outside the vault hold of the forgotten ids. `repeats` knows their words in a text that has no id. */
export type Eraser = (ids: ReadonlySet<string>, repeats: (text: string) => boolean) => Promise<void>;

const CLOSE_MS = 5000;
const REMEMBERED_REMOVALS = 10_000;
/** Before an id in a list: whatever was made from it goes too, on whichever machine that was. */
const WHOLE = 'whole ';
/** Before an id in a list: the person chose to keep it, whatever it was made from. */
const SPARED = 'spared ';

const isListable = ({ id, kind }: VaultRecord): boolean => !KINDS[kind].bookkeeping && !/^#|[\r\n]/.test(id);

/** A chat app still has its own copy, and would send it again under other ids. */
function forgottenExchange(view: View, message: Message): string[] {
  const [asked, answered] = message.role === 'user' ? view.around(message, 0, 1) : view.around(message, 1, 0);
  if (asked?.role !== 'user' || answered?.role !== 'assistant') return [];
  return [exchangeName(message.role, message.head.space, fingerprintOf(asked), fingerprintOf(answered))];
}

/** The lines that a spread adds to the list. None of them holds its words. */
function namesOf(view: View, spread: Spread): string[] {
  const records = spread.records.filter(isListable);
  const roots = [...records.filter(({ id }) => !id.startsWith('path_')), ...spread.messages];
  const files = spread.untitled.flatMap(({ files }) => files);
  return [
    ...records.map(forgottenName),
    ...spread.messages.flatMap((message) => [message.id, ...forgottenExchange(view, message)]),
    ...[...[...spread.records, ...files].map(({ path }) => path), ...spread.attachments].map(listedName),
    ...(spread.whole ? roots.map(({ id }) => WHOLE + id) : []),
    ...spread.left.filter(isListable).map(({ id }) => SPARED + id),
  ];
}

/** Removes things for good: from the files, from this machine's caches, and through the lists from every other machine's. */
export class Forgetting {
  readonly #eraser: Eraser;
  readonly #view: View;
  readonly #events: LedgerContext;
  readonly #sync: Sync;
  readonly #edits: HandEdits;
  /** Holds a hash of the lists for which the caches were last erased. */
  readonly #erasedFile: string;
  readonly #queue = new SerialQueue();
  /** Messages that have left the archive since the caches were last erased. A pull takes them before any sweep sees them. */
  #removed: Message[] = [];

  constructor(events: LedgerContext, sync: Sync, stateFolder: string, eraser: Eraser) {
    this.#eraser = eraser;
    this.#view = events.view;
    this.#events = events;
    this.#sync = sync;
    this.#edits = new HandEdits(events, sync);
    this.#erasedFile = join(stateFolder, 'erased');
    this.#view.messagesChanged.on(({ removed }) => {
      if (removed.length > 0) this.#removed = this.#removed.concat(removed).slice(-REMEMBERED_REMOVALS);
    });
  }

  /** What forgetting the selection would come to, within the view's space. Changes nothing. */
  spreadOf(view: View, chosen: Selection, reach: Reach): Promise<Spread> {
    return spreadOf(view.for('upkeep'), this.#edits, chosen, reach);
  }

  /** Sets aside whatever the person, in one of these new messages, asks to have forgotten. */
  heed(messages: readonly Message[]): Promise<void> {
    return heed(this.#view, messages);
  }

  /** The list is written first, so that a crash leaves the rest to `sweep`. */
  forget(spread: Spread): Promise<void> {
    return this.#queue.run(() => this.#sync.inOneCommit(() => this.#carryOut(spread)));
  }

  /**
   * Removes whatever is listed and still here, as when another machine had a copy or an edit of it. With `settled`,
   * no pull is under way, and what this machine made from it goes too.
   */
  sweep(settled = true): Promise<void> {
    return this.#queue.run(async () => {
      const view = this.#view;
      const { forgotten } = view.vault;
      if (forgotten.ids.size === 0) return;
      const ids = [...forgotten.ids].map(idInList);
      const roots = settled ? ids.flatMap((id) => (forgotten.has(WHOLE + id) ? id : [])) : [];
      const fates = [...(await derivedFrom(view, this.#edits, roots))].filter(
        ([{ id }]) => !forgotten.has(SPARED + id),
      );
      const fated = (fate: string): VaultRecord[] =>
        fates.flatMap(([record, own]) => (own === fate ? record : []));
      const listed = ids
        .flatMap((id) => view.get(id) ?? [])
        .filter((record) => forgotten.has(forgottenName(record)));
      const messages = ids.flatMap((id) => view.storedMessage(id) ?? []);
      const rebuilt = fated('rebuilt');
      const removal = removalOf(view, [...listed, ...fated('removed')], messages, rebuilt);
      const spread = { ...removal, rebuilt, left: [], sources: [], untitled: [], whole: false };
      if (removal.records.length + messages.length + rebuilt.length > 0) return this.#carryOut(spread, ids);
      if (settled) this.#sync.kept.discardAt(await renameTranscripts(view));
      if (readIfPresent(this.#erasedFile)?.toString() !== this.#listHash()) await this.#erase(new Set(ids));
    });
  }

  /** Sweeps now, and whenever a list grows. */
  watch(onFailure: (error: unknown) => void): { close(): Promise<void> } {
    const unsubscribe = this.#view.vault.forgotten.grew.on(() => void this.sweep(false).catch(onFailure));
    void this.sweep().catch(onFailure);
    return {
      close: async () => {
        unsubscribe();
        // Erasing vectors waits for a model that may still be downloading. The next start finishes it.
        await within(CLOSE_MS, this.#queue.drained());
      },
    };
  }

  async #carryOut(spread: Spread, alsoErased: string[] = []): Promise<void> {
    const view = this.#view;
    const { kept } = this.#sync;
    // A volume names each material as it was, which tells a purge the versions that were written from it.
    const told = spread.rebuilt.flatMap((record) =>
      isKind(record, 'arc') ? record.fields.material_hashes : [],
    );
    const changed = new Set([...spread.records, ...spread.rebuilt].map(({ id }) => id));
    await this.#list([
      ...namesOf(view, spread),
      ...told.filter((line) => changed.has(line.replace(/^\S+ /, ''))),
    ]);
    // What never reached history does not get there now.
    kept.discardAt(await this.#remove(spread));
    kept.discardAt(await renameTranscripts(view));
    for (const record of spread.rebuilt) {
      const path = await rebuild(this.#events, record);
      kept.discardAt([record.path]);
      if (listedName(path) !== listedName(record.path)) await this.#list([listedName(record.path)]);
    }
    if (spread.whole || spread.rebuilt.length > 0)
      kept.discardAt(await mendLinks(view, new Set(spread.left.map(({ id }) => id))));
    await this.#erase(new Set([...alsoErased, ...changed, ...spread.messages.map(({ id }) => id)]), spread);
  }

  async #list(names: string[]): Promise<void> {
    const { vault, device } = this.#view;
    const fresh = [...new Set(names)].filter((name) => !vault.forgotten.has(name));
    if (fresh.length > 0)
      await vault.writer.write(forgottenListOf(device), (current = Buffer.alloc(0)) =>
        Buffer.from(`${current.toString().replace(/(?<=[^\n])$/, '\n')}${fresh.join('\n')}\n`),
      );
  }

  async #remove({ records, messages, attachments }: Removal): Promise<string[]> {
    const paths = [...records.map(({ path }) => path), ...attachments];
    for (const path of paths) await this.#view.vault.writer.write(path, () => null);
    return messages.length > 0
      ? [...paths, ...(await removeMessages(this.#view.vault, new Set(messages.map(({ id }) => id))))]
      : paths;
  }

  async #erase(ids: ReadonlySet<string>, spread?: Spread): Promise<void> {
    const hash = this.#listHash();
    const said = [...this.#removed.splice(0).filter(({ id }) => ids.has(id)), ...(spread?.messages ?? [])];
    const texts = [...said.map(({ text }) => text), ...(spread?.records ?? []).map(({ body }) => body)]
      .map((text) => fold(text).trim())
      .filter(Boolean);
    await this.#eraser(ids, (text) => {
      const folded = fold(text).trim();
      return (
        Boolean(spread?.matches?.(text)) ||
        texts.some((own) => own.includes(folded) || (own.length > 20 && folded.includes(own)))
      );
    });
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
