import { isDeepStrictEqual } from 'node:util';
import { KeepsakeError } from '../base/errors.js';
import { isObject } from '../base/json.js';
import { decodeText, encodeText } from '../vault/encoding.js';
import { forgottenName } from '../vault/forgotten.js';
import { readFrontMatter } from '../vault/front-matter.js';
import { pathId, revisionOf } from '../vault/ids.js';
import { readContent } from '../vault/read-file.js';
import type { VaultRecord } from '../vault/record.js';
import { patchRecord } from '../vault/record-text.js';
import type { Vault } from '../vault/vault.js';
import type { Version } from './history.js';
import { declaredId } from './merge/identity.js';
import { unlessFaulty } from './merge/yaml.js';
import { redactedFile } from './secrets.js';

/** The record to restore. With no `present`, its file is gone and `path` is where it was last. */
export interface Target {
  path: string;
  present: boolean;
  id: string | undefined;
}

/** Remarks stand beside a text and are no part of it, so those made since the version stay. */
function withLaterRemarks(version: Buffer, present: Buffer): Buffer {
  const decoded = decodeText(version);
  const [old, now] = [decoded, decodeText(present)].map(({ text }) => readFrontMatter(text).values);
  const same = (a: unknown, b: unknown): boolean =>
    isObject(a) && isObject(b) && a.id !== undefined ? a.id === b.id : isDeepStrictEqual(a, b);
  const fields = ['annotations', 'comments'].flatMap((key) => {
    const [had = [], has = []] = [old, now].map((values) => [values?.[key] ?? []].flat());
    const all = [...had.filter((remark) => !has.some((other) => same(remark, other))), ...has];
    return isDeepStrictEqual(all, had) ? [] : [[key, all]];
  });
  if (fields.length === 0) return version;
  return encodeText({ ...decoded, text: patchRecord(decoded.text, Object.fromEntries(fields)) });
}

/** Makes an earlier version the present one, under the record's present name and id. What it replaces is kept. */
export async function restoreVersion(
  vault: Vault,
  { path, present, id }: Target,
  version: Version,
  rev?: string,
): Promise<VaultRecord> {
  let bytes = redactedFile(vault, path, version.bytes);
  const { record, problems } = readContent(path, bytes, vault.shared.rules);
  if (!record)
    throw new KeepsakeError(
      'invalid',
      `That version cannot be read as a record. ${problems[0]?.message ?? 'It is empty.'}`,
    );
  vault.forgotten.refuse(forgottenName(record.record));
  if (id !== undefined && id !== (declaredId(path, bytes) ?? pathId(path))) {
    const decoded = decodeText(bytes);
    bytes = encodeText({ ...decoded, text: patchRecord(decoded.text, { id }) });
  }
  const stored = await vault.writer.write(path, (current) => {
    if (current && !present)
      throw new KeepsakeError('conflict', `Another file is at ${path} now. Move it first.`);
    if (rev !== undefined && (!current || revisionOf(current) !== rev))
      throw new KeepsakeError(
        'conflict',
        `${path} has changed since it was read. Read it again, then repeat the restore.`,
      );
    return (current && unlessFaulty(() => withLaterRemarks(bytes, current))) ?? bytes;
  });
  return vault.catalog.at(stored) ?? record.record;
}
