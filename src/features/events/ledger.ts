import type { View } from '../../access/view.js';
import { DAY_MS } from '../../base/clock.js';
import { MultiMap } from '../../base/multi-map.js';
import { Signal } from '../../base/signal.js';
import { compareText } from '../../base/text.js';
import { decodeText, encodeText, lineEndOf } from '../../vault/encoding.js';
import { KINDS } from '../../vault/kinds.js';
import { placementOf } from '../../vault/layout.js';
import { renderRecord } from '../../vault/record-text.js';
import { type Deed, type LedgerEntry, readEntries, renderEntry } from './ledger-entry.js';

type Entry<Did extends Deed['did']> = Extract<LedgerEntry, { did: Did }>;

const PART_CHARS = 48_000;

/** The same order on every machine. */
const byTime = (a: LedgerEntry, b: LedgerEntry): number =>
  Date.parse(a.at) - Date.parse(b.at) || compareText(a.device, b.device);

const later = <T extends LedgerEntry>(known: T | undefined, entry: T): T =>
  known && byTime(known, entry) > 0 ? known : entry;

/** What all devices' ledgers say together. It does not depend on the order in which their files arrive. */
class Tally {
  readonly bindings = new Map<string, string[]>();
  readonly contested = new Set<string>();
  readonly authors = new Map<string, Entry<'write'>>();
  readonly skips = new Map<string, string>();
  readonly hashes = new MultiMap<string, string>();
  readonly until = new Map<string, number>();
  readonly byDay = new MultiMap<number, string>();
  readonly releases = new MultiMap<string, Entry<'release'>>();
  readonly displacements: Entry<'displace'>[] = [];
  readonly freed = new MultiMap<string, string>();
  readonly tags = new MultiMap<string, Entry<'tag'>>();

  add(entry: LedgerEntry): void {
    if (entry.did === 'write') {
      const { event, messages, text_hash } = entry;
      const until = Date.parse(entry.until) || 0;
      for (const id of messages) {
        const others = this.bindings.get(id)?.filter((other) => other !== event) ?? [];
        this.bindings.set(id, [...others, event]);
        if (others.length > 0) this.contested.add(id);
      }
      this.authors.set(event, later(this.authors.get(event), { ...entry, messages: [] }));
      this.hashes.add(event, text_hash);
      this.until.set(event, Math.max(until, this.until.get(event) ?? until));
      this.byDay.add(Math.floor(until / DAY_MS), event);
    } else if (entry.did === 'skip') for (const id of entry.messages) this.skips.set(id, entry.reason);
    else if (entry.did === 'release') this.releases.add(entry.conversation, entry);
    else if (entry.did === 'tag') this.tags.add(entry.record, entry);
    else {
      this.displacements.push(entry);
      for (const id of entry.freed) this.freed.add(id, entry.event);
    }
  }
}

/** The record of what was settled. Each device appends to files of its own, and reads everyone's. */
export class Ledger {
  /** Entries that have arrived, or `undefined` when some were changed or removed. */
  readonly changed = new Signal<LedgerEntry[] | undefined>();
  /** Parts that cannot be read. While there is one, what was settled is not known. */
  readonly damaged = new Set<string>();
  readonly #view: View;
  #kept: Tally | undefined = new Tally();
  #part = 1;

  constructor(view: View) {
    this.#view = view;
    view.vault.reader.fileChanged.on((path) => {
      if (placementOf(path)?.kind !== 'settlement') return;
      if (!view.at(path) && view.vault.reader.problemsAt(path).length > 0) this.damaged.add(path);
      else this.damaged.delete(path);
    });
    view.recordChanged.on(({ before, after }) => {
      if ((after ?? before)?.kind !== 'settlement') return;
      const old = before?.body ?? '';
      const grown = after && (old === '' || `${after.body}\n`.startsWith(`${old}\n`));
      const entries = grown ? readEntries(after.body.slice(old.length)) : undefined;
      if (entries) for (const entry of entries) this.#kept?.add(entry);
      else this.#kept = undefined;
      this.changed.emit(entries);
    });
  }

  /** The Events that a message was bound to, whether or not they still exist. */
  eventsOf(messageId: string): string[] {
    const { bindings, freed } = this.#tally();
    return bindings.get(messageId)?.filter((event) => !freed.get(messageId).has(event)) ?? [];
  }

  /** The messages that were bound to more than one Event. */
  get contested(): ReadonlySet<string> {
    return this.#tally().contested;
  }

  /** The device that last wrote the Event. */
  authorOf(eventId: string): string | undefined {
    return this.#tally().authors.get(eventId)?.device;
  }

  skipReason(messageId: string): string | undefined {
    return this.#tally().skips.get(messageId);
  }

  /** The hash of every text that a device wrote into the Event. None, for an Event from elsewhere. */
  hashesOf(eventId: string): ReadonlySet<string> {
    return this.#tally().hashes.get(eventId);
  }

  /** The time of the Event's newest source. */
  untilOf(eventId: string): number {
    return this.#tally().until.get(eventId) ?? 0;
  }

  /** The Events that had a source on the days from one instant to another. */
  eventsBetween(fromMs: number, toMs: number): Set<string> {
    const found = new Set<string>();
    for (let day = Math.floor(fromMs / DAY_MS); day * DAY_MS <= toMs; day++)
      for (const event of this.#tally().byDay.get(day)) found.add(event);
    return found;
  }

  /** Newest first. */
  releasesOf(conversationHash: string): Entry<'release'>[] {
    return [...this.#tally().releases.get(conversationHash)].sort(byTime).reverse();
  }

  get displacements(): readonly Entry<'displace'>[] {
    return this.#tally().displacements;
  }

  /** What chat models made of the record, newest first. */
  tagsOf(recordId: string): Entry<'tag'>[] {
    return [...this.#tally().tags.get(recordId)].sort(byTime).reverse();
  }

  append(deeds: readonly Deed[]): Promise<void> {
    const view = this.#view;
    const { device } = view;
    const lines = deeds.map((deed) => renderEntry({ at: view.now(), device, ...deed }));
    return view.vault.writer.inTurn('ledger', async () => {
      for (let next = 0; next < lines.length; )
        await view.vault.writer.write(this.#openPart(), (current) => {
          const fresh = renderRecord({ title: `Settlements of device ${device}`, device }, '');
          const decoded = decodeText(current?.length ? current : Buffer.from(fresh));
          let added = /[\r\n]$/.test(decoded.text) ? '' : '\n';
          do added += lines[next++];
          while (next < lines.length && decoded.text.length + added.length < PART_CHARS);
          const text = decoded.text + added.replaceAll('\n', lineEndOf(decoded.text));
          return encodeText({ ...decoded, text });
        });
    });
  }

  /** A part that is full is left alone, and so is one that cannot be read. */
  #openPart(): string {
    const {
      device,
      vault: { reader },
    } = this.#view;
    for (; ; this.#part++) {
      const path = `${KINDS.settlement.folder}/${device}-${String(this.#part).padStart(4, '0')}.md`;
      const part = this.#view.at(path);
      if (part ? part.body.length < PART_CHARS : !reader.knows(path)) return path;
    }
  }

  #tally(): Tally {
    if (this.#kept) return this.#kept;
    const tally = new Tally();
    for (const { body } of this.#view.ofKind('settlement'))
      for (const entry of readEntries(body)) tally.add(entry);
    this.#kept = tally;
    return tally;
  }
}
