import { join } from 'node:path';
import { z } from 'zod';
import { Journal } from '../base/journal.js';
import { SerialQueue } from '../base/pacing.js';
import { KINDS } from '../vault/kinds.js';
import { isKind, type VaultRecord } from '../vault/record.js';
import { markMessages } from '../vault/transcript/append.js';
import type { Vault } from '../vault/vault.js';
import type { Purpose } from './rules.js';

const citationSchema = z.object({ record: z.string(), messages: z.array(z.string()) });
type Citation = z.output<typeof citationSchema>;

/** An editor's save, or a move in a pull, can look like a removal for a moment. */
const PUBLISH_DELAY_MS = 2000;

/** The ledger keeps what the pipeline's own Events cite, so they need no second record here. */
const needsCitation = (record: VaultRecord): boolean =>
  KINDS[record.kind].episode === true &&
  record.evidence.length > 0 &&
  !(isKind(record, 'event') && record.fields.track);

const citedBy = ({ evidence }: VaultRecord): string[] => evidence.flatMap(({ id }) => id ?? []);

/**
 * The messages whose Scene or Event has been deleted, removed or forgotten. They stay in the archive, but must
 * not surface or be learnt from, or taking a memory away would only bring back the words behind it. It is computed
 * from what is missing, so restoring the memory undoes it.
 */
export class Withheld {
  /** The Events that a message was ever bound to. The Event pipeline sets it. */
  eventsOf: (messageId: string) => readonly string[] = () => [];
  readonly #vault: Vault;
  /** What each memory cited when this machine last saw it, since its file can go while no daemon runs. */
  readonly #journal: Journal<Citation>;
  /** The memories that the journal has and the catalog lacks, with what they cited, and those that both have. */
  readonly #gone = new Map<string, readonly string[]>();
  readonly #present = new Set<string>();
  #citedByGone: Set<string> | undefined;
  readonly #queue = new SerialQueue();

  constructor(vault: Vault, stateFolder: string) {
    this.#vault = vault;
    this.#journal = new Journal(
      join(stateFolder, 'citations.jsonl'),
      citationSchema,
      Number.MAX_SAFE_INTEGER,
    );
    for (const { record, messages } of this.#journal.read()) this.#gone.set(record, messages);
    vault.catalog.changed.on(({ before, after }) => {
      this.#citedByGone = undefined;
      if (before && (this.#present.delete(before.id) || this.#gone.has(before.id)))
        this.#gone.set(before.id, citedBy(before));
      const noted = after && this.#gone.get(after.id);
      if (after && (noted || needsCitation(after))) {
        const messages = citedBy(after);
        this.#gone.delete(after.id);
        this.#present.add(after.id);
        if (noted?.length !== messages.length || messages.some((id, at) => id !== noted[at]))
          this.#journal.append({ record: after.id, messages });
      }
    });
  }

  has(messageId: string): boolean {
    const { catalog } = this.#vault;
    const episodes = [...catalog.citing(messageId)].filter(({ kind }) => KINDS[kind].episode);
    const standing = episodes.filter(({ status }) => status !== 'deleted' && status !== 'superseded');
    if (standing.some(({ kind }) => kind === 'scene')) return false;
    if (this.#lostItsScene(messageId)) return true;
    return (
      standing.length === 0 &&
      (episodes.some(({ status }) => status === 'deleted') ||
        this.eventsOf(messageId).some((id) => !catalog.get(id)))
    );
  }

  /** Why a record that was made from messages must not be brought up. */
  objectionTo(record: VaultRecord, purpose: Purpose): string | undefined {
    if (record.kind !== 'event' || purpose !== 'recall' || record.evidence.length === 0) return undefined;
    const { catalog } = this.#vault;
    const sources = record.evidence.map(({ id = '' }) => id);
    // In whatever state the Scene is: putting it away must not bring back the Event that says the same.
    const covered = [...catalog.citing(sources[0] ?? '')].some(
      (other) => other.kind === 'scene' && sources.every((id) => catalog.citing(id).has(other)),
    );
    if (covered) return 'A Scene covers all its sources.';
    return sources.some((id) => this.has(id)) ? 'A Scene with one of its sources was removed.' : undefined;
  }

  /** Marks the messages of every memory that is gone, so that machines that never saw it withhold them too. */
  publish(): Promise<void> {
    return this.#queue.run(async () => {
      const { catalog, archive } = this.#vault;
      for (const [record, ids] of this.#gone) {
        if (catalog.get(record)) continue;
        const unmarked = ids
          .filter((id) => ![...archive.marksOn(id)].some(({ told_in }) => told_in === record))
          .flatMap((id) => archive.stored(id) ?? []);
        for (const head of new Set(unmarked.map((message) => message.head))) {
          const own = unmarked.filter((message) => message.head === head);
          await markMessages(
            this.#vault,
            head,
            own.map(({ id }) => ({ id, told_in: record })),
          );
        }
      }
    });
  }

  /** Publishes shortly after the start, and after any memory has gone. */
  watch(onFailure: (error: unknown) => void): { close(): Promise<void> } {
    const publish = (): Promise<void> => this.publish().catch(onFailure);
    const timer = setTimeout(publish, PUBLISH_DELAY_MS).unref();
    const unsubscribe = this.#vault.catalog.changed.on(({ before, after }) => {
      if (before && !after && this.#gone.has(before.id)) timer.refresh();
    });
    return {
      close() {
        unsubscribe();
        clearTimeout(timer);
        return publish();
      },
    };
  }

  #lostItsScene(messageId: string): boolean {
    const { catalog, archive } = this.#vault;
    this.#citedByGone ??= new Set(
      [...this.#gone].flatMap(([record, ids]) => (catalog.get(record) ? [] : ids)),
    );
    if (this.#citedByGone.has(messageId)) return true;
    for (const { told_in } of archive.marksOn(messageId)) if (told_in && !catalog.get(told_in)) return true;
    return false;
  }
}
