import { MultiMap } from '../base/multi-map.js';
import { Signal } from '../base/signal.js';
import { compareText } from '../base/text.js';
import { pathId } from './ids.js';
import type { Kind } from './kinds.js';
import { idSuffix, stemOf } from './layout.js';
import type { Link } from './links.js';
import type { Problem } from './problems.js';
import { isKind, type RecordOf, type VaultRecord } from './record.js';
import { syncCopyAt } from './sync-copies.js';

/** A creation has no `before`, and a removal no `after`. */
export interface RecordChange {
  before: VaultRecord | undefined;
  after: VaultRecord | undefined;
}

export interface CatalogFile {
  record: VaultRecord;
  declaredId: string | undefined;
}

/** How plainly a file's name carries an id. A copy such as `ticket--k3x9qa 2.md` carries it less plainly. */
function carries(path: string, id: string): number {
  const [stem, suffix, whole] = [stemOf(path).toLowerCase(), `--${idSuffix(id)}`, id.toLowerCase()];
  if (stem.endsWith(suffix) || stem === whole || stem.endsWith(`-${whole}`)) return 2;
  return stem.includes(suffix) || stem.includes(whole) ? 1 : 0;
}

/** Every record, as the files have them now. Its content depends on those files alone, not on their history. */
export class Catalog {
  readonly changed = new Signal<RecordChange>();
  /** Adds the domain and entities that are kept outside a record's file. */
  overlay: (record: VaultRecord) => VaultRecord = (record) => record;
  readonly #files = new Map<string, CatalogFile>();
  /** The paths that declare an id, the rightful one first. Only for ids that `#byId` cannot answer for. */
  readonly #claims = new Map<string, string[]>();
  readonly #byPath = new Map<string, VaultRecord>();
  readonly #byId = new Map<string, VaultRecord>();
  readonly #byKind = new MultiMap<Kind, VaultRecord>();
  readonly #citing = new MultiMap<string, VaultRecord>();
  /** Paths whose own path id is declared by another file. */
  readonly #displaced = new Set<string>();
  /** By a path, the files that are named like a sync service's copies of it. */
  readonly #copies = new MultiMap<string, string>();

  get size(): number {
    return this.#byId.size;
  }

  get(id: string): VaultRecord | undefined {
    return this.#byId.get(id);
  }

  at(path: string): VaultRecord | undefined {
    return (
      this.#byPath.get(path) ??
      this.#byPath.get(path.normalize('NFC')) ??
      this.#byPath.get(path.normalize('NFD'))
    );
  }

  all(): Iterable<VaultRecord> {
    return this.#byId.values();
  }

  /** In no particular order, of every space and status. */
  ofKind<K extends Kind>(kind: K): RecordOf<K>[] {
    return [...this.#byKind.get(kind)].filter((record) => isKind(record, kind));
  }

  /** The records that have the message as evidence. */
  citing(messageId: string): ReadonlySet<VaultRecord> {
    return this.#citing.get(messageId);
  }

  /** By id, then by path, then by a file name that only one record has, as Obsidian shortens links. */
  resolve({ id, path }: Link): VaultRecord | undefined {
    const direct = (id && this.get(id)) || (path && (this.at(`${path}.md`) ?? this.at(path)));
    if (direct || !path || path.includes('/')) return direct || undefined;
    const named = [...this.#byPath.keys()].filter((other) => other.endsWith(`/${path}.md`));
    return named.length === 1 ? this.at(named[0] ?? '') : undefined;
  }

  /** Whether the file states the id that it has. */
  declaresId(record: VaultRecord): boolean {
    return this.#files.get(record.path)?.declaredId === record.id;
  }

  /** The record as its file has it, without the overlay. */
  asWritten(record: VaultRecord): VaultRecord {
    const written = this.#files.get(record.path)?.record ?? record;
    return written.id === record.id ? written : { ...written, id: record.id };
  }

  /** Lays the overlay on a record again, and reports a change if that makes one. */
  renewOverlay(id: string): void {
    const record = this.get(id);
    if (!record) return;
    const { domain, entities } = this.overlay(this.asWritten(record));
    if (domain !== record.domain || entities.join('\n') !== record.entities.join('\n'))
      this.apply(record.path, this.#files.get(record.path));
  }

  duplicates(): Problem[] {
    const contested: [string, string[]][] = [];
    for (const claim of this.#claims) if (claim[1].length > 1) contested.push(claim);
    return contested.flatMap(([id, paths]) =>
      paths.slice(1).map((path): Problem => {
        const cause = this.#originalOf(path)
          ? 'This file is a conflict copy of it. Settle that with: keepsake conflicts'
          : `This file goes by ${this.#idOf(path)} until you change or remove its id.`;
        return { path, code: 'duplicate_id', message: `The id "${id}" belongs to ${paths[0]}. ${cause}` };
      }),
    );
  }

  /** Takes a file's new content, or its removal. */
  apply(path: string, file: CatalogFile | undefined): void {
    const old = this.#files.get(path);
    const copy = syncCopyAt(path);
    if (copy) this.#copies[file ? 'add' : 'delete'](copy.original, path);
    const copies = this.#copies.get(path);
    const alone = copies.size === 0 && !(copy && this.#files.has(copy.original));
    if (!old && (!file || (alone && this.#addUncontested(path, file)))) return;
    const affected = new Set([path, path.normalize('NFD'), ...this.#displaced, ...copies]);
    const ids = [...new Set([old?.declaredId, file?.declaredId])].filter((id) => id !== undefined);
    const claims = ids.map((id) => [id, this.#claimsOn(id)] as const);
    if (file) this.#files.set(path, file);
    else this.#files.delete(path);
    for (const [id, claimed] of claims) {
      const paths = claimed.filter((other) => other !== path);
      if (id === file?.declaredId) paths.push(path);
      const claimants = new Set(paths);
      const isCopy = (one: string): number => Number(claimants.has(syncCopyAt(one)?.original ?? ''));
      paths.sort((a, b) => isCopy(a) - isCopy(b) || carries(b, id) - carries(a, id) || compareText(a, b));
      if (paths.length > 0) this.#claims.set(id, paths);
      else this.#claims.delete(id);
      for (const other of [...paths, this.#byId.get(id)?.path ?? path]) affected.add(other);
    }
    const changes = [...affected].flatMap((other) => this.#changeAt(other, other === path));
    for (const { before } of changes) if (before) this.#unlist(before);
    for (const { after } of changes) if (after) this.#list(after);
    for (const change of changes) this.changed.emit(change);
  }

  /** The short way for nearly every new file: one whose id and path can affect no other's. */
  #addUncontested(path: string, file: CatalogFile): boolean {
    const { id } = file.record;
    if (id !== file.declaredId || this.#displaced.size > 0 || this.#claims.has(id) || this.#byId.has(id))
      return false;
    const decomposed = path.normalize('NFD');
    if (decomposed !== path && this.#files.has(decomposed)) return false;
    this.#files.set(path, file);
    const after = this.overlay(file.record);
    this.#list(after);
    this.changed.emit({ before: undefined, after });
    return true;
  }

  #claimsOn(id: string): string[] {
    const holder = this.#byId.get(id)?.path ?? '';
    return this.#claims.get(id) ?? (this.#files.get(holder)?.declaredId === id ? [holder] : []);
  }

  #idOf(path: string): string {
    const declared = this.#files.get(path)?.declaredId;
    this.#displaced.delete(path);
    if (declared !== undefined && this.#claimsOn(declared)[0] === path) return declared;
    const composed = path.normalize('NFC');
    let id = composed !== path && this.#files.has(composed) ? pathId(encodeURI(path)) : pathId(path);
    for (; this.#claimsOn(id).length > 0; id = pathId(id)) this.#displaced.add(path);
    return id;
  }

  /** The file of which this one is a sync service's conflict copy. Once that is gone, the copy is a note like any other. */
  #originalOf(path: string): string | undefined {
    const copy = syncCopyAt(path);
    const original = copy && this.#files.get(copy.original);
    const sameId =
      original?.declaredId !== undefined && original.declaredId === this.#files.get(path)?.declaredId;
    return original && (sameId || !copy.numbered) ? copy.original : undefined;
  }

  #changeAt(path: string, rewritten: boolean): RecordChange[] {
    const [before, file] = [this.#byPath.get(path), this.#files.get(path)];
    if (!file) {
      this.#displaced.delete(path);
      return before ? [{ before, after: undefined }] : [];
    }
    const id = this.#idOf(path);
    const original = this.#originalOf(path);
    const conflictOf = file.record.conflictOf ?? (original === undefined ? undefined : { path: original });
    if (!rewritten && before?.id === id && before.conflictOf?.path === conflictOf?.path) return [];
    const asRead = file.record.id === id && file.record.conflictOf === conflictOf;
    return [{ before, after: this.overlay(asRead ? file.record : { ...file.record, id, conflictOf }) }];
  }

  #list(record: VaultRecord): void {
    this.#byPath.set(record.path, record);
    this.#byId.set(record.id, record);
    this.#byKind.add(record.kind, record);
    for (const { id } of record.evidence) if (id) this.#citing.add(id, record);
  }

  #unlist(record: VaultRecord): void {
    this.#byPath.delete(record.path);
    this.#byId.delete(record.id);
    this.#byKind.delete(record.kind, record);
    for (const { id } of record.evidence) if (id) this.#citing.delete(id, record);
  }
}
