import { MultiMap } from '../base/multi-map.js';
import type { Catalog } from '../vault/catalog.js';
import { KINDS } from '../vault/kinds.js';
import { isKind, type VaultRecord } from '../vault/record.js';

/** The records and messages that the person has asked to have forgotten, and has not yet removed or restored. */
export class SetAside {
  readonly #catalog: Catalog;
  /** The requests, by each id that they name. */
  readonly #requests = new MultiMap<string, string>();

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
    catalog.changed.on(({ before, after }) => {
      if (before && isKind(before, 'forget_request'))
        for (const id of before.fields.set_aside) this.#requests.delete(id, before.id);
      if (after && isKind(after, 'forget_request') && after.status === 'active')
        for (const id of after.fields.set_aside) this.#requests.add(id, after.id);
    });
  }

  get #isEmpty(): boolean {
    for (const _id of this.#requests.keys()) return false;
    return true;
  }

  /** The words behind a memory that is set aside are set aside with it. */
  hasMessage(id: string): boolean {
    if (this.#isEmpty) return false;
    return (
      this.#requests.has(id) || [...this.#catalog.citing(id)].some((record) => this.#requests.has(record.id))
    );
  }

  /** So is whatever was made from such words, or retells such a memory. */
  hasRecord(record: VaultRecord, depth = 0): boolean {
    if (this.#isEmpty) return false;
    if (this.#requests.has(record.id) || record.evidence.some(({ id = '' }) => this.hasMessage(id)))
      return true;
    const { fields } = record;
    const hashes = 'material_hashes' in fields ? fields.material_hashes : [];
    const sources = [
      ...hashes.map((line) => ({ id: line.replace(/^\S+ /, '') })),
      ...(KINDS[record.kind].retells && record.body !== '' && 'materials' in fields ? fields.materials : []),
    ];
    return (
      depth === 0 &&
      sources.flatMap((link) => this.#catalog.resolve(link) ?? []).some((source) => this.hasRecord(source, 1))
    );
  }
}
