import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Activities, Progress } from '../base/activities.js';
import { DAY_MS } from '../base/clock.js';
import { messageOf } from '../base/errors.js';
import { forEachPaced, SerialQueue } from '../base/pacing.js';
import { calibrated, type Embedder } from '../models/types.js';
import type { VaultRecord } from '../vault/record.js';
import type { Settings } from '../vault/settings/schema.js';
import type { Message } from '../vault/transcript/message.js';
import { bodyTexts, messageTexts } from './index-texts.js';
import { VectorIndex } from './vector-index.js';
import { textKey, VectorTable } from './vector-table.js';

type Item = VaultRecord | Message;

const BATCH_TEXTS = 16;
const RETRY_MS = 30_000;
const CACHED_QUERIES = 64;

const isRecord = (item: Item): item is VaultRecord => 'kind' in item;
/** Records go before messages, and the newest day first. One with no date was probably written just now. */
const urgency = (item: Item): number =>
  Math.floor((isRecord(item) ? 1e14 + (Date.parse(item.date ?? '') || 1e13) : item.at) / DAY_MS);

/** The vectors of one embedder, filled in the background. Another embedder gets another index. */
export class SemanticIndex {
  readonly embedder: Embedder;
  readonly bodies: VectorIndex<VaultRecord>;
  readonly cues: VectorIndex<VaultRecord>;
  readonly messages: VectorIndex<Message>;
  /** Why embedding is held up, while it is. */
  failure: string | undefined;
  readonly #table: VectorTable;
  readonly #activities: Activities;
  readonly #life = new AbortController();
  readonly #queries = new Map<string, Float32Array>();
  /** Items not yet looked up in the cache, and items known to need the model. */
  readonly #arrived = new Set<Item>();
  readonly #waiting = new Set<Item>();
  /** Items that were there before this index, and about how many of them are left. */
  #backlog: Iterable<Item> = [];
  #backlogSize = 0;
  readonly #queue: Item[] = [];
  /** Whatever reads or changes the table's file takes its turn here. */
  readonly #turns = new SerialQueue();
  #filling: Promise<void> | undefined;

  constructor(embedder: Embedder, folder: string, passages: Settings['passages'], activities: Activities) {
    this.embedder = embedder;
    this.#activities = activities;
    this.#table = new VectorTable(join(folder, `${embedder.fingerprint}.vectors`));
    // A cache that cannot be read is as good as none.
    this.#turns.run(() => this.#table.load()).catch(() => undefined);
    this.bodies = new VectorIndex(this.#table, (record) => bodyTexts(record, passages));
    this.cues = new VectorIndex(this.#table, (record) => [...record.cues]);
    this.messages = new VectorIndex(this.#table, (message) => messageTexts(message, passages));
  }

  get pending(): number {
    return this.#backlogSize + this.#arrived.size + this.#waiting.size;
  }

  add(item: Item): void {
    this.#arrived.add(item);
    this.#fillSoon();
  }

  /** The items are drawn later, bit by bit, and must be in the vault then. */
  addAll(items: Iterable<Item>, count: number): void {
    [this.#backlog, this.#backlogSize] = [items, count];
    this.#fillSoon();
  }

  remove(item: Item): void {
    this.#arrived.delete(item);
    this.#waiting.delete(item);
    if (!isRecord(item)) this.messages.remove(item);
    else for (const index of [this.bodies, this.cues]) index.remove(item);
  }

  async embedQuery(text: string): Promise<Float32Array | undefined> {
    const vector = this.#queries.get(text) ?? (await this.embedder.embed([text], 'query'))[0];
    if (this.#queries.size >= CACHED_QUERIES) this.#queries.clear();
    if (vector) this.#queries.set(text, vector);
    return vector;
  }

  /** A cosine on the scale of the recall thresholds. */
  scale(cosine: number): number {
    return calibrated(cosine, this.embedder.anchors);
  }

  /** Resolves when everything has its vectors, or the model has failed. */
  async settled(): Promise<void> {
    this.#fillSoon();
    while (this.#filling) await this.#filling;
  }

  /** Erases the cached vectors of texts that are no longer in the vault. */
  prune(): Promise<void> {
    return this.#turns.run(async () => {
      await this.#lookUpArrivals();
      this.#queries.clear();
      await this.#table.keepOnly([this.bodies, this.cues, this.messages].map((index) => index.rowsInUse()));
    });
  }

  close(): void {
    this.#life.abort();
  }

  #link(item: Item): string[] {
    return isRecord(item) ? [...this.bodies.link(item), ...this.cues.link(item)] : this.messages.link(item);
  }

  #fillSoon(): void {
    if (this.pending === 0 || this.#life.signal.aborted) return;
    const { signal } = this.#life;
    this.#filling ??= this.#activities
      .run(`Embedding with ${this.embedder.name}`, 'items', (progress) =>
        delay(0).then(() => this.#fill(progress)),
      )
      .then(
        () => {
          this.#filling = undefined;
          this.#fillSoon();
        },
        (error) => {
          this.#filling = undefined;
          this.failure = messageOf(error);
          if (!signal.aborted) setTimeout(() => this.#fillSoon(), RETRY_MS).unref();
        },
      );
  }

  async #lookUpArrivals(): Promise<void> {
    const needy = new Map<number, Item[]>();
    const lookUp = (item: Item): void => {
      this.#arrived.delete(item);
      if (this.#waiting.has(item) || this.#link(item).length === 0) return;
      this.#waiting.add(item);
      const rank = urgency(item);
      if (!needy.get(rank)?.push(item)) needy.set(rank, [item]);
    };
    await forEachPaced(this.#backlog, (item) => {
      if (this.#backlogSize > 1) this.#backlogSize--;
      lookUp(item);
    });
    [this.#backlog, this.#backlogSize] = [[], 0];
    await forEachPaced(this.#arrived, lookUp);
    // What has just arrived goes ahead of the rest; the queue is taken from its end.
    for (const [, items] of [...needy].sort((a, b) => a[0] - b[0]))
      for (const item of items) this.#queue.push(item);
  }

  async #fill(progress: Progress): Promise<void> {
    for (let done = 0; this.pending > 0 && !this.#life.signal.aborted; ) {
      progress.update(done, done + this.pending);
      await this.#turns.run(() => this.#lookUpArrivals());
      const [items, texts] = [new Set<Item>(), new Set<string>()];
      while (texts.size < BATCH_TEXTS) {
        const item = this.#queue.pop();
        if (!item) break;
        if (!this.#waiting.has(item)) continue;
        items.add(item);
        for (const text of this.#link(item)) texts.add(text);
      }
      await this.#embed([...texts]).catch((error) => {
        this.#queue.push(...[...items].reverse());
        throw error;
      });
      for (const item of items) if (this.#waiting.delete(item)) this.#link(item);
      done += items.size;
      this.failure = undefined;
    }
  }

  async #embed(texts: string[]): Promise<void> {
    for (let from = 0; from < texts.length; from += BATCH_TEXTS) {
      const batch = texts.slice(from, from + BATCH_TEXTS);
      const vectors = await this.embedder.embed(batch, 'passage');
      const entries = vectors.map((vector, index) => [textKey(batch[index] ?? ''), vector] as const);
      await this.#turns.run(() => this.#life.signal.aborted || this.#table.add(entries));
      if (this.#life.signal.aborted) return;
    }
  }
}
