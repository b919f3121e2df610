import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Activities } from '../base/activities.js';
import { forEachPaced, within } from '../base/pacing.js';
import type { Models } from '../models/models.js';
import { type ReadingLimits, verdictsOf } from '../models/verdicts.js';
import { isSealed, type VaultRecord } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';
import type { Vault } from '../vault/vault.js';
import { indexedAlike, isIndexed, messageText, recordFields } from './index-texts.js';
import { KeywordIndex } from './keyword-index.js';
import { type Meaning, meaningIn } from './meaning.js';
import type { Numbering } from './saved-files.js';
import { SemanticIndex } from './semantic-index.js';
import { SketchColumn } from './sketch-column.js';

const MAX_QUERY_CHARS = 1000;

/** Keywords and vectors for everything in a vault. It follows the catalog, the archive and the embedder. */
export class SearchIndex {
  readonly vault: Vault;
  records = new KeywordIndex<VaultRecord>(new SketchColumn());
  messages = new KeywordIndex<Message>();
  /** How many messages each named speaker has. */
  readonly speakers = new Map<string, number>();
  /** `undefined` while there is no embedder. */
  semantic: SemanticIndex | undefined;
  /** While a snapshot is restored: the numbers that arriving items have in the keywords that were loaded. */
  loadedNumbers: Numbering | undefined;
  /** Kept out of both indexes until their `unlock_at`. */
  readonly #sealed = new Set<VaultRecord>();
  readonly #models: Models;
  readonly #folder: string;
  readonly #activities: Activities;
  readonly #unfollow: () => void;

  constructor(vault: Vault, models: Models, stateFolder: string, activities: Activities) {
    this.vault = vault;
    this.#models = models;
    this.#folder = join(stateFolder, 'vectors');
    this.#activities = activities;
    vault.catalog.changed.on(({ before, after }) => {
      if (before && after && this.#retag(before, after)) return;
      if (before) this.#sealed.delete(before);
      if (before) this.#remove(this.records, before);
      if (after) this.#addRecord(after);
    });
    vault.archive.changed.on(({ added, removed }) => {
      for (const message of removed) this.#remove(this.messages, message);
      for (const message of added) this.#addMessage(message);
      for (const message of removed) this.#countSpeaker(message, -1);
      for (const message of added) this.#countSpeaker(message, 1);
    });
    this.#unfollow = models.embedder.changed.on(() => this.#renewVectors());
    this.#renewVectors();
    let { passages } = vault.settings;
    vault.shared.changed.on(() => {
      if (!isDeepStrictEqual(passages, vault.settings.passages)) this.#renewVectors();
      passages = vault.settings.passages;
    });
  }

  /** `undefined` when there is no embedder, or it fails or is late. The text is redacted before it is sent. */
  async meaningOf(query: string, deadlineMs: number): Promise<Meaning | undefined> {
    const index = this.semantic;
    if (!index || query.trim() === '') return undefined;
    const text = this.vault.redactor.redact(query).slice(-MAX_QUERY_CHARS).toWellFormed();
    const vector = await within(
      deadlineMs,
      index.embedQuery(text).catch(() => undefined),
    );
    return vector && meaningIn(index, text, vector);
  }

  get reranksRemotely(): boolean {
    return this.#models.reranker.current?.serial === false;
  }

  /** Calibrated scores for the first of the texts, or `undefined` when there is no reranker, or it fails or is late. */
  async rerank(
    query: string,
    texts: readonly string[],
    limits: ReadingLimits,
  ): Promise<number[] | undefined> {
    const reranker = this.#models.reranker.current;
    return reranker && verdictsOf(reranker, this.vault.redactor.redact(query), texts, limits);
  }

  async keywordsSettled(): Promise<void> {
    for (const keywords of [this.records, this.messages]) await keywords.settled();
  }

  /** Resolves when everything is indexed, and the models have loaded and embedded it or have failed. */
  async settled(): Promise<void> {
    await this.keywordsSettled();
    await this.#models.settled();
    await this.semantic?.settled();
  }

  /** Erases the vectors of texts that have left the vault, and those of every other model. */
  async pruneVectors(): Promise<void> {
    await this.#models.settled();
    const own = this.semantic?.embedder.fingerprint;
    for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : [])
      if (!own || !name.startsWith(own)) rmSync(join(this.#folder, name));
    await this.semantic?.prune();
  }

  /** Builds the keywords again from the catalog, and with `vectors` also embeds everything again. */
  async rebuild(vectors: boolean): Promise<void> {
    const [records, messages] = [
      new KeywordIndex<VaultRecord>(new SketchColumn()),
      new KeywordIndex<Message>(),
    ];
    const { catalog, archive } = this.vault;
    const subscriptions = [
      catalog.changed.on(({ before }) => before && records.remove(before)),
      archive.changed.on(({ removed }) => {
        for (const message of removed) messages.remove(message);
      }),
    ];
    // The old keywords answer meanwhile. What is added behind a loop's back costs another round.
    do {
      await forEachPaced(catalog.all(), (record) => {
        if (this.records.has(record) && !records.has(record)) records.add(record, recordFields(record));
      });
      await forEachPaced(archive.messages(), (message) => {
        if (!messages.has(message)) messages.add(message, { body: messageText(message) });
      });
      for (const keywords of [records, messages]) await keywords.settled();
    } while (records.size < this.records.size || messages.size < archive.size);
    for (const unsubscribe of subscriptions) unsubscribe();
    [this.records, this.messages] = [records, messages];
    if (vectors) rmSync(this.#folder, { recursive: true, force: true });
    this.#renewVectors();
  }

  /** Indexes the hidden records whose time has come. */
  addUnlocked(): void {
    const now = this.vault.clock.now();
    for (const record of this.#sealed)
      if (!isSealed(record, now) && this.#sealed.delete(record)) this.#addRecord(record);
  }

  close(): void {
    this.#unfollow();
    this.#dropVectors();
  }

  #dropVectors(): void {
    this.semantic?.close();
    this.semantic = undefined;
  }

  /** Tags seldom change what a record is found by, and then it need not be indexed again. */
  #retag(before: VaultRecord, after: VaultRecord): boolean {
    if (!indexedAlike(before, after) || !this.records.succeed(before, after)) return false;
    this.semantic?.remove(before);
    this.semantic?.add(after);
    return true;
  }

  #addRecord(record: VaultRecord): void {
    if (record.unlockAt && isSealed(record, this.vault.clock.now())) this.#sealed.add(record);
    if (!isIndexed(record) || this.#sealed.has(record)) return;
    if (!this.records.adopt(record, this.loadedNumbers?.record(record) ?? 0))
      this.records.add(record, recordFields(record));
    this.semantic?.add(record);
  }

  #addMessage(message: Message): void {
    if (!this.messages.adopt(message, this.loadedNumbers?.message(message) ?? 0))
      this.messages.add(message, { body: messageText(message) });
    this.semantic?.add(message);
  }

  #countSpeaker({ speaker, role }: Message, change: number): void {
    if (speaker === role) return;
    const count = (this.speakers.get(speaker) ?? 0) + change;
    if (count > 0 && speaker.toLowerCase() !== role) this.speakers.set(speaker, count);
    else this.speakers.delete(speaker);
  }

  #remove<T extends VaultRecord | Message>(keywords: KeywordIndex<T>, item: T): void {
    keywords.remove(item);
    this.semantic?.remove(item);
  }

  #renewVectors(): void {
    this.#dropVectors();
    const embedder = this.#models.embedder.current;
    if (!embedder) return;
    this.semantic = new SemanticIndex(embedder, this.#folder, this.vault.settings.passages, this.#activities);
    this.semantic.addAll(this.#items(), this.records.size + this.messages.size);
  }

  /** Whatever is searchable when its turn comes. */
  *#items(): Generator<VaultRecord | Message> {
    for (const record of this.vault.catalog.all()) if (this.records.has(record)) yield record;
    yield* this.vault.archive.messages();
  }
}
