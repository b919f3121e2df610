import { z } from 'zod';
import { Journal } from '../../../base/journal.js';
import { bodyHash } from '../../../vault/ids.js';
import { KINDS } from '../../../vault/kinds.js';
import { entitySource } from '../../../vault/read-record.js';
import type { VaultRecord } from '../../../vault/record.js';
import type { LedgerContext } from '../backlog.js';
import { type Tags, tagsSchema } from '../ledger-entry.js';
import { namesAt } from './entities.js';

const KEPT_TAGS = 1_000_000;

/** `of` names the very reading of a file that they were made from, which spares hashing its body at every start. */
const simpleSchema = tagsSchema.extend({ of: z.string().optional() });
type SimpleTags = z.output<typeof simpleSchema>;

const readingOf = ({ rev, body }: VaultRecord): string => `${rev} ${body.length}`;

export const isTaggable = ({ kind }: VaultRecord): boolean => KINDS[kind].episode === true;

/**
 * Tags are laid over a record and never written into it, so tagging changes neither a person's file nor any
 * `rev`. A chat model's are in the ledger, and reach every device. The simple extractor's are cached in the home.
 */
export class TagStore {
  readonly #context: LedgerContext;
  readonly #journal: Journal<SimpleTags>;
  readonly #simple = new Map<string, SimpleTags>();
  /** A snapshot gives all its messages before any record, so none of those need be looked up. */
  #hasRecords = false;

  constructor(context: LedgerContext, file: string) {
    const { view, ledger } = context;
    this.#context = context;
    this.#journal = new Journal(file, simpleSchema, KEPT_TAGS);
    for (const tags of this.#journal.entries) this.#simple.set(tags.record, tags);
    this.#journal.erase((tags) => this.#simple.get(tags.record) !== tags);
    view.tags.overlay = (record) => {
      this.#hasRecords ||= isTaggable(record);
      return isTaggable(record) ? this.#tagged(record) : record;
    };
    ledger.changed.on((entries) => {
      const all = entries ? [] : [...view.records()].filter(isTaggable).map(({ id }) => id);
      for (const id of entries?.flatMap((entry) => (entry.did === 'tag' ? entry.record : [])) ?? all)
        view.tags.renewOverlay(id);
    });
    view.messagesChanged.on(({ added, removed }) => {
      if (!this.#hasRecords) return;
      const citing = new Set<VaultRecord>();
      for (const { id } of added.concat(removed)) for (const record of view.citing(id)) citing.add(record);
      for (const { id } of citing) if (ledger.tagsOf(id).length > 0) view.tags.renewOverlay(id);
    });
  }

  /** Of the body, the evidence, and the words of the messages in which `entities` stand. */
  hashOf(record: VaultRecord, entities: Tags['entities']): string {
    const quoted = entities.flatMap(([, , id]) => (id ? (this.#context.view.message(id)?.text ?? '') : []));
    return bodyHash([entitySource(record.body, record.evidence), ...quoted].join('\n'));
  }

  /** Those that have not lapsed. */
  byModel(record: VaultRecord): Tags | undefined {
    return this.#context.ledger.tagsOf(record.id).find((tags) => this.#fits(record, tags));
  }

  bySimpleExtractor(record: VaultRecord): Tags | undefined {
    const tags = this.#simple.get(record.id);
    return tags && (tags.of === readingOf(record) || this.#fits(record, tags)) ? tags : undefined;
  }

  keepSimple(record: VaultRecord, made: Tags): void {
    const quotes = made.entities.some(([, , id]) => id !== undefined);
    const tags = quotes ? made : { ...made, of: readingOf(record) };
    this.#journal.append(tags);
    this.#simple.set(tags.record, tags);
    this.#context.view.tags.renewOverlay(tags.record);
  }

  #fits(record: VaultRecord, tags: Tags): boolean {
    return tags.from_hash === this.hashOf(record, tags.entities);
  }

  /** What the file says comes first. A domain does not lapse, so a policy on it never has a gap. */
  #tagged(record: VaultRecord): VaultRecord {
    const { view, ledger } = this.#context;
    const given = ledger.tagsOf(record.id).findLast((tags) => tags.domain !== undefined);
    const domain = record.domain ?? given?.domain ?? this.#simple.get(record.id)?.domain;
    const tags =
      record.entities.length > 0 ? undefined : (this.byModel(record) ?? this.bySimpleExtractor(record));
    if (!tags && domain === record.domain) return record;
    return { ...record, domain, entities: tags ? namesAt(view, record, tags.entities) : record.entities };
  }
}
