import { digest, randomName } from '../base/hash.js';
import type { Kind } from './kinds.js';

/** A hundred random bits. */
export function newId(kind: Kind): string {
  return `${kind}_${randomName()}`;
}

/** The id of a record that any machine would derive from the same source. */
export function derivedId(kind: Kind, ...source: string[]): string {
  return `${kind}_${digest(JSON.stringify([kind, ...source]))}`;
}

/** The id of a file that declares none. */
export function pathId(path: string): string {
  return `path_${digest(path.normalize('NFC'))}`;
}

export function revisionOf(bytes: Uint8Array): string {
  return digest(bytes, 16);
}

/** Stored by whatever was derived from a body, so that a later change of the body shows without a write. */
export function bodyHash(body: string): string {
  return digest(body, 16);
}
