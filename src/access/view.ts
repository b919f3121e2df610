import type { Clock } from '../base/clock.js';
import type { SearchIndex } from '../search/search-index.js';
import type { Catalog } from '../vault/catalog.js';
import { type DayRange, inRange } from '../vault/day-range.js';
import { KINDS, type Kind } from '../vault/kinds.js';
import type { Link } from '../vault/links.js';
import { tagsOf } from '../vault/note-links.js';
import { isSealed, type RecordOf, type VaultRecord } from '../vault/record.js';
import type { Redactor } from '../vault/redaction/redactor.js';
import type { Settings } from '../vault/settings/schema.js';
import type { Archive } from '../vault/transcript/archive.js';
import type { Conversation } from '../vault/transcript/conversation.js';
import type { ConversationHead, Mark, Message } from '../vault/transcript/message.js';
import type { Vault } from '../vault/vault.js';
import type { Gate } from './gate.js';
import { linkingTo, naming, newestFirst } from './record-indexes.js';
import * as rules from './rules.js';

export interface RecordFilter extends DayRange {
  kinds?: readonly Kind[] | undefined;
  /** Default: all but archived, superseded and deleted. */
  statuses?: readonly string[] | undefined;
  domain?: string | undefined;
  favorite?: boolean | undefined;
  excludeIds?: readonly string[] | undefined;
  /** All of them. `work` also takes in `work/clients`. */
  tags?: readonly string[] | undefined;
  folder?: string | undefined;
}

type Place = Pick<rules.Scope, 'project' | 'joined' | 'branch'>;

/** The vault as one caller may see it for one purpose. What it does not admit is simply not there. */
export class View {
  readonly #gate: Gate;
  readonly #audience: rules.Audience;

  constructor(gate: Gate, audience: rules.Audience) {
    this.#gate = gate;
    this.#audience = audience;
  }

  /** What is brought up unasked never mixes spaces or projects, not even for the owner. */
  for(purpose: rules.Purpose): View {
    if (purpose === this.#audience.purpose) return this;
    return this.#with({
      purpose,
      ...(rules.isUnasked(purpose) && { everySpace: false, everyProject: false }),
    });
  }

  /** Narrowed to one space, by default its own. Only the owner's view can move to another. */
  inSpace(space = this.space): View {
    return this.#with({ space: this.isOwner ? space : this.space, everySpace: false });
  }

  /** Narrowed to what belongs to no project, and to the place's project if it has one. */
  inProject({ project, joined, branch }: Place = this.#audience): View {
    return this.#with({ project, joined, branch, everyProject: false });
  }

  onBranch(branch: string | undefined): View {
    return this.#with({ branch });
  }

  /** With private life let into its project. Only the owner's view can be widened so. */
  withPersonal(personal: boolean): View {
    return this.#with({ personal: personal && this.isOwner });
  }

  /** Narrowed to the space and project of a record or conversation. */
  beside({ space, project }: rules.Placed): View {
    return this.inSpace(space).inProject({ project });
  }

  /** For writing. Its catalog and archive are not for features: the linter holds that. */
  get vault(): Vault {
    return this.#gate.index.vault;
  }

  /** Whatever is looked up in it takes a test from this view. */
  get index(): SearchIndex {
    return this.#gate.index;
  }

  get settings(): Settings {
    return this.vault.settings;
  }

  get redactor(): Redactor {
    return this.vault.redactor;
  }

  get clock(): Clock {
    return this.vault.clock;
  }

  get device(): string {
    return this.vault.device;
  }

  get space(): string {
    return this.#audience.space;
  }

  get everySpace(): boolean {
    return this.#audience.everySpace;
  }

  get project(): string | undefined {
    return this.#audience.project;
  }

  get branch(): string | undefined {
    return this.#audience.branch;
  }

  get keepsToWork(): boolean {
    return rules.keepsToWork(this.#audience, this.settings);
  }

  get isOwner(): boolean {
    return this.#audience.role === 'owner';
  }

  now(): string {
    return this.vault.now();
  }

  today(): string {
    return this.vault.today();
  }

  /** Whether a conversation, a trace or the like lies in the view's space, and for some purposes its project. */
  covers(item: rules.Placed): boolean {
    return rules.covers(this.#audience, item);
  }

  /** Whether it belongs to the view's own project or, when the view has none, to none. */
  owns(item: Pick<rules.Placed, 'project'>): boolean {
    return rules.inProject(this.#audience, item);
  }

  appliesOnBranch(record: VaultRecord): boolean {
    return rules.onBranch(this.#audience, record);
  }

  readonly admits = (record: VaultRecord): boolean => this.reaches(record) && !this.objection(record);

  readonly admitsMessage = (message: Message): boolean => this.#rules.admitsMessage(this.#audience, message);

  /** The first half of `admits`, for a trace that may name a record and say why it stayed away. */
  reaches(record: VaultRecord): boolean {
    return this.#rules.reaches(this.#audience, record);
  }

  objection(record: VaultRecord, names?: (name: string) => boolean): string | undefined {
    return this.#rules.objection(this.#audience, record, names);
  }

  /** For those who may know that an entry exists, but not what it says. */
  isSealed(record: VaultRecord): boolean {
    return isSealed(record, this.clock.now());
  }

  /** The test for a list or a search: of the view's project, in use, and within the filter. */
  accepts(filter: RecordFilter = {}): (record: VaultRecord) => boolean {
    const { kinds, statuses, domain, favorite, excludeIds, tags = [], folder } = filter;
    return (record) =>
      (!kinds?.length || kinds.includes(record.kind)) &&
      (statuses?.length ? statuses.includes(record.status) : !rules.PUT_AWAY.has(record.status)) &&
      (domain === undefined || record.domain === domain) &&
      (favorite === undefined || record.favorite === favorite) &&
      inRange(filter, record.date) &&
      !excludeIds?.includes(record.id) &&
      (!folder || rules.inFolder(record.path, folder)) &&
      tags.every((tag) => tagsOf(record).some((own) => rules.inFolder(`${own}/`, tag.replace(/^#/, '')))) &&
      !record.conflictOf &&
      rules.inScope(this.#audience, record) &&
      this.admits(record);
  }

  /** In no particular order. */
  list<K extends Kind>(kind: K, filter?: RecordFilter): RecordOf<K>[] {
    return this.#catalog.ofKind(kind).filter(this.accepts(filter));
  }

  /** Every record that `accepts` lets in, newest first. */
  newestFirst(filter?: RecordFilter): VaultRecord[] {
    return newestFirst(this.#catalog).filter(this.accepts(filter));
  }

  /** All that the view admits, in any status that its purpose allows. */
  ofKind<K extends Kind>(kind: K): RecordOf<K>[] {
    return this.#catalog.ofKind(kind).filter(this.admits);
  }

  /** A project is one thing in every space, so that its folder is found from each. Only its names may be shown. */
  projects(): RecordOf<'project_profile'>[] {
    return this.#catalog.ofKind('project_profile');
  }

  *records(): Generator<VaultRecord> {
    for (const record of this.#catalog.all()) if (this.admits(record)) yield record;
  }

  get(id: string): VaultRecord | undefined {
    return this.#admitted(this.#catalog.get(id));
  }

  at(path: string): VaultRecord | undefined {
    return this.#admitted(this.#catalog.at(path));
  }

  resolve(link: Link): VaultRecord | undefined {
    return this.#admitted(this.#catalog.resolve(link));
  }

  /** The memories that have the message as evidence. */
  citing(messageId: string): VaultRecord[] {
    return [...this.#catalog.citing(messageId)].filter(
      (record) => !KINDS[record.kind].bookkeeping && this.admits(record),
    );
  }

  /** Whether a memory speaks for the message. An extract does only once the person has hidden or removed it. */
  isSpokenFor(messageId: string): boolean {
    return this.for('upkeep')
      .citing(messageId)
      .some((record) =>
        KINDS[record.kind].extract
          ? record.kind === 'fact' && (record.status === 'deleted' || !record.surface)
          : this.admits(record),
      );
  }

  /** The records of one kind among whose chosen links is one to the target. */
  linkingTo<K extends Kind>(
    target: VaultRecord,
    kind: K,
    linksOf: (holder: RecordOf<K>) => readonly (Link | undefined)[],
  ): RecordOf<K>[] {
    return linkingTo(this.#catalog, target, kind, linksOf).filter(this.admits);
  }

  /** The records whose body may link to one of the names. */
  naming(names: readonly string[]): VaultRecord[] {
    return naming(this.#catalog, names).filter(this.admits);
  }

  /** The record as its file has it, without the tags that are laid over it. */
  asWritten(record: VaultRecord): VaultRecord {
    return this.#catalog.asWritten(record);
  }

  /** A message that is not superseded. */
  message(id: string): Message | undefined {
    return [this.#archive.get(id)].find((message) => message && this.admitsMessage(message));
  }

  /** A message, superseded or not. */
  storedMessage(id: string): Message | undefined {
    return [this.#archive.stored(id)].find((message) => message && this.admitsMessage(message));
  }

  marksOn(id: string): Mark[] {
    return this.storedMessage(id) ? [...this.#archive.marksOn(id)] : [];
  }

  *messages(): Generator<Message> {
    for (const message of this.#archive.messages()) if (this.admitsMessage(message)) yield message;
  }

  /** Up to `before` and `after` messages on either side, with the message itself, in order. */
  around(message: Message, before: number, after: number): Message[] {
    return this.#archive.around(message, before, after).filter(this.admitsMessage);
  }

  /** Whoever shows its messages unasked, or learns from them, tests each with `admitsMessage`. */
  conversation(head: ConversationHead): Conversation | undefined {
    return this.covers(head) ? this.#archive.conversation(head) : undefined;
  }

  conversations(): Conversation[] {
    return [...this.#archive.conversations()].filter(({ head }) => this.covers(head));
  }

  /** How much the whole vault holds. */
  get totals(): { records: number; messages: number } {
    return { records: this.#catalog.size, messages: this.#archive.size };
  }

  /** Every change in the vault, for a job that keeps its own books. */
  get recordChanged(): Catalog['changed'] {
    return this.vault.catalog.changed;
  }

  get messagesChanged(): Archive['changed'] {
    return this.vault.archive.changed;
  }

  /** Where the tagger lays domains and entities over records. */
  get tags(): Pick<Catalog, 'overlay' | 'renewOverlay'> {
    return this.#catalog;
  }

  get #rules(): rules.Rules {
    return this.#gate.rules;
  }

  get #catalog(): Catalog {
    return this.vault.catalog;
  }

  get #archive(): Archive {
    return this.vault.archive;
  }

  #admitted(record: VaultRecord | undefined): VaultRecord | undefined {
    return record && this.admits(record) ? record : undefined;
  }

  #with(change: Partial<rules.Audience>): View {
    return new View(this.#gate, { ...this.#audience, ...change });
  }
}
