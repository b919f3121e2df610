import { isObject } from '../../base/json.js';
import type { Redactor } from './redactor.js';

/** Keys that hold ids, hashes, names of folders or ciphertext. */
const STRUCTURAL_KEY =
  /^(id|space|project|roots|paths|joined|device|conversation|source|source_id|file|sealed|replies|entities_from|.*_hash(es)?)$/;
const WIKILINK = /^\[\[(?=[^\]]*(\||#\^))[^\]]*\]\]$/;

function redactValue(key: string, value: unknown, redactor: Redactor): unknown {
  if (STRUCTURAL_KEY.test(key)) return value;
  if (Array.isArray(value)) return value.map((item) => redactValue(key, item, redactor));
  if (isObject(value)) return redactFields(value, redactor);
  if ((typeof value !== 'string' && typeof value !== 'number') || WIKILINK.test(String(value))) return value;
  // The key is context: under `password`, a plain word is a secret.
  const lead = `${key}: `;
  const together = redactor.redact(lead + value);
  const alone = redactor.redact(together.startsWith(lead) ? together.slice(lead.length) : String(value));
  return alone === String(value) ? value : alone;
}

/** Redacts every text in front matter, at any depth, but for ids and links. */
export function redactFields(
  fields: Readonly<Record<string, unknown>>,
  redactor: Redactor,
): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key, redactValue(key, value, redactor)]),
  );
}
