import type { Kind, OwnKeys } from './kinds.js';
import type { Link } from './links.js';
import type { CommonKeys } from './schemas/common.js';

export const MAIN_SPACE = 'main';
/** A record in this space is seen from every space. */
export const EVERY_SPACE = 'all';

/** A file of the vault as the catalog holds it: parsed, redacted, and replaced rather than changed. */
export interface RecordOf<K extends Kind> {
  readonly id: string;
  readonly kind: K;
  /** From the vault's root, with `/`. */
  readonly path: string;
  readonly rev: string;
  readonly title: string;
  readonly body: string;
  /** `YYYY-MM-DD`: from `date`, else `created`, else the file's name. */
  readonly date: string | undefined;
  /** ISO 8601, when `created` or `date` has a time of day. */
  readonly time: string | undefined;
  readonly space: string;
  readonly project: string | undefined;
  /** Empty means every branch. */
  readonly branches: readonly string[];
  readonly status: string;
  readonly surface: boolean;
  readonly favorite: boolean;
  readonly domain: string | undefined;
  readonly cues: readonly string[];
  readonly tags: readonly string[];
  readonly aliases: readonly string[];
  /** Empty once the body or evidence that they were taken from has changed. */
  readonly entities: readonly string[];
  readonly evidence: readonly Link[];
  readonly annotations: Readonly<CommonKeys['annotations']>;
  readonly unlockAt: string | undefined;
  readonly conflictOf: Link | undefined;
  readonly fields: Readonly<OwnKeys[K]>;
}

export type VaultRecord = RecordOf<Kind>;

export function isKind<K extends Kind>(record: VaultRecord, ...kinds: K[]): record is RecordOf<K> {
  return kinds.some((kind) => kind === record.kind);
}

/** The seal of a darkroom entry that has not opened yet. */
export function envelopeOf(record: VaultRecord): string | undefined {
  return isKind(record, 'diary') ? record.fields.sealed : undefined;
}

export function isSealed(record: VaultRecord, nowMs: number): boolean {
  if (record.unlockAt === undefined) return false;
  return Date.parse(record.unlockAt) > nowMs || envelopeOf(record) !== undefined;
}

type Dated = Pick<VaultRecord, 'id' | 'date' | 'time'>;

/** Newest first, and the same order on every machine. */
export function byNewest(a: Dated, b: Dated): number {
  const [dayA, dayB] = [a.date ?? '', b.date ?? ''];
  if (dayA !== dayB) return dayA < dayB ? 1 : -1;
  const byTime = (b.time ? Date.parse(b.time) : 0) - (a.time ? Date.parse(a.time) : 0);
  return byTime || (a.id < b.id ? -1 : a.id > b.id ? 1 : 0);
}
