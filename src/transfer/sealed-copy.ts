import { decodeText, encodeText } from '../vault/encoding.js';
import { sealLetter } from '../vault/envelope.js';
import { readContent } from '../vault/read-file.js';
import { envelopeOf, isKind, isSealed } from '../vault/record.js';
import { patchRecord } from '../vault/record-text.js';
import type { Vault } from '../vault/vault.js';

/** A diary file that was given a future `unlock_at` by hand leaves the vault sealed. Any other keeps its bytes. */
export function sealedCopy(vault: Vault, path: string, bytes: Buffer): Buffer {
  if (vault.catalog.at(path)?.unlockAt === undefined) return bytes;
  const record = readContent(path, bytes, vault.shared.rules).record?.record;
  if (
    !record?.unlockAt ||
    !isKind(record, 'diary') ||
    envelopeOf(record) ||
    !isSealed(record, vault.clock.now())
  )
    return bytes;
  const sealed = sealLetter({ unlock_at: record.unlockAt, title: record.title, body: record.body });
  const decoded = decodeText(bytes);
  return encodeText({ ...decoded, text: patchRecord(decoded.text, { title: undefined, sealed }, '') });
}
