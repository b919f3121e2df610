import { KeepsakeError } from '../base/errors.js';
import { readIfPresent } from '../base/files.js';
import { digest } from '../base/hash.js';
import { fileInside, inExistingFolders } from './containment.js';
import { decodeText, encodeText } from './encoding.js';
import { FileFault } from './problems.js';
import { listedName } from './scrub.js';
import type { Vault } from './vault.js';

export const MAX_ATTACHMENT_BYTES = 10 << 20;

function redactedIfText(vault: Vault, bytes: Buffer): Buffer {
  if (bytes.subarray(0, 5).toString() === '%PDF-') return bytes;
  try {
    const decoded = decodeText(bytes);
    const text = vault.redactor.redact(decoded.text);
    return text === decoded.text ? bytes : encodeText({ ...decoded, text });
  } catch (error) {
    if (error instanceof FileFault) return bytes;
    throw error;
  }
}

/** Stores a file under the hash of its content, once, and returns its path. A text file is redacted first. */
export async function storeAttachment(vault: Vault, given: Buffer, extension: string): Promise<string> {
  if (given.length > MAX_ATTACHMENT_BYTES)
    throw new KeepsakeError('too_large', `An attachment can be ${MAX_ATTACHMENT_BYTES >> 20} MB at most.`);
  const bytes = redactedIfText(vault, given);
  let name = digest(bytes, 24);
  // A purge takes a forgotten file out of every commit, so the same file sent again needs another name.
  while (vault.forgotten.has(listedName(name))) name = digest(name, 24);
  // Markdown here would be read as a record of its own.
  const ending =
    extension
      .toLowerCase()
      .replace(/[^a-z0-9]/g, '')
      .slice(0, 8)
      .replace(/^(md|markdown)$/, 'txt') || 'bin';
  const path = `attachments/${name.slice(0, 2)}/${name}.${ending}`;
  await vault.writer.write(path, (current) => (current ? undefined : bytes));
  return path;
}

/** `undefined` when the path is not that of an attachment, or the file is not on this machine. */
export function readAttachment(vault: Vault, path: string): Buffer | undefined {
  return path.startsWith('attachments/')
    ? readIfPresent(fileInside(vault.root, inExistingFolders(vault.root, path)))
    : undefined;
}
