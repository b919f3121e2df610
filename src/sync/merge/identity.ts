import { decodeText } from '../../vault/encoding.js';
import { readFrontMatter } from '../../vault/front-matter.js';
import { pathId } from '../../vault/ids.js';
import { placementOf } from '../../vault/layout.js';
import { type Link, parseLink } from '../../vault/links.js';
import { unlessFaulty, type Values } from './yaml.js';

const known = new WeakMap<Buffer, Values>();

/** A record's front matter, or nothing for any other file. */
export function matterOf(path: string, bytes: Buffer): Values {
  if (!placementOf(path)) return {};
  const values = known.get(bytes) ?? unlessFaulty(() => readFrontMatter(decodeText(bytes).text).values) ?? {};
  known.set(bytes, values);
  return values;
}

export function declaredId(path: string, bytes: Buffer): string | undefined {
  const { id } = matterOf(path, bytes);
  return typeof id === 'string' || typeof id === 'number' ? String(id).trim() || undefined : undefined;
}

export const idOf = (path: string, bytes: Buffer): string => declaredId(path, bytes) ?? pathId(path);

export function conflictTarget(path: string, bytes: Buffer): Link | undefined {
  const link = matterOf(path, bytes).conflict_of;
  return typeof link === 'string' ? parseLink(link) : undefined;
}
