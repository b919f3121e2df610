import { KeepsakeError } from '../base/errors.js';
import { readIfPresent } from '../base/files.js';
import { fileInside } from '../vault/containment.js';
import { decodeText, encodeText, withUnixLineEnds } from '../vault/encoding.js';
import { splitSections } from '../vault/front-matter.js';
import { placementOf, SETTINGS_PATH } from '../vault/layout.js';
import { readContent } from '../vault/read-file.js';
import { patchRecord } from '../vault/record-text.js';
import { redactFields } from '../vault/redaction/fields.js';
import { createRedactor, type Redactor } from '../vault/redaction/redactor.js';
import type { Vault } from '../vault/vault.js';
import { unlessFaulty, valuesOf } from './merge/yaml.js';

/** The settings list the person's own patterns, which may well match themselves. */
function redactorFor(vault: Vault, path: string): Redactor {
  return path === SETTINGS_PATH
    ? createRedactor({ ...vault.settings.redaction, patterns: [] })
    : vault.redactor;
}

/** A damaged text is still searched as far as it can be read. Pictures and the like are not. */
export function searchableText(bytes: Buffer): string {
  if (bytes.subarray(0, 5).toString() === '%PDF-') return '';
  const text =
    unlessFaulty(() => decodeText(bytes).text) ??
    (bytes.subarray(0, 1000).includes(0) ? '' : bytes.toString());
  return withUnixLineEnds(text);
}

/** The secrets in a file's content, each with its label. */
export function secretsIn(
  vault: Vault,
  path: string,
  bytes: Buffer,
  text = searchableText(bytes),
): { label: string; secret: string }[] {
  const redactor = redactorFor(vault, path);
  const found = (part: string) =>
    redactor.find(part).map(({ label, start, end }) => ({ label, secret: part.slice(start, end) }));
  if (placementOf(path)?.kind !== 'transcript') return found(text);
  // A message is judged as it is read, without the marks of the grammar around it.
  const { transcript, problems } = readContent(path, bytes, vault.shared.rules);
  if (transcript && problems.length === 0) return found(text.replace(/^(>|\*\*|<!-- mark ).*/gm, ''));
  return found(text.replace(/^> ?/gm, ''));
}

/** `[Filtered:…]` at the start of a value would turn it into a list, so front matter is changed value by value. */
function withRedactedMatter(text: string, redactor: Redactor): string {
  const values = valuesOf(splitSections(text).yaml);
  const changed = Object.entries(redactFields(values, redactor)).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(values[key]),
  );
  return changed.length > 0 ? patchRecord(text, Object.fromEntries(changed)) : text;
}

/** The file with its secrets filtered, and otherwise as it was. */
export function redactedFile(vault: Vault, path: string, bytes: Buffer): Buffer {
  const secrets = secretsIn(vault, path, bytes);
  if (secrets.length === 0) return bytes;
  const redactor = redactorFor(vault, path);
  const decoded = unlessFaulty(() => decodeText(bytes)) ?? {
    text: bytes.toString(),
    encoding: 'utf-8',
    bom: false,
  };
  const record = placementOf(path) && unlessFaulty(() => withRedactedMatter(decoded.text, redactor));
  const text = secrets.reduce(
    (rest, { label, secret }) => rest.replaceAll(secret, () => `[Filtered:${label}]`),
    redactor.redact(record ?? decoded.text),
  );
  return encodeText({ ...decoded, text });
}

/** Lets a file that is held back for a secret be committed: with the secret filtered, or allowed on every machine. */
export async function releaseFile(vault: Vault, path: string, action: 'redact' | 'allow'): Promise<number> {
  const bytes = readIfPresent(fileInside(vault.root, path));
  if (!bytes) throw new KeepsakeError('not_found', `There is no file ${path} in the vault.`);
  const secrets = [...new Set(secretsIn(vault, path, bytes).map(({ secret }) => secret))];
  if (secrets.length === 0)
    throw new KeepsakeError('invalid', `${path} holds no secret. If its name does, rename it.`);
  if (action === 'redact')
    await vault.writer.write(path, (current) => current && redactedFile(vault, path, current));
  else
    await vault.setSetting(['redaction', 'exceptions'], [...vault.settings.redaction.exceptions, ...secrets]);
  return secrets.length;
}
