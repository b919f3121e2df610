// An editor is shown `[Filtered:…]` where a file holds a secret. Saving must not write that over the secret.
import { diffArrays } from 'diff';
import { isObject } from '../../base/json.js';
import { redactFields } from './fields.js';
import type { Redactor } from './redactor.js';

const PLACEHOLDER = /\[Filtered:[^\]\n]{1,60}\]/g;
const TOKEN = new RegExp(`${PLACEHOLDER.source}|[\\p{L}\\p{N}]+|[\\s\\S]`, 'gu');
/** Past this, the texts have little in common, and placeholders are paired in their order alone. */
const MAX_EDITS = 2000;

const isPlaceholder = (token: string): boolean => token.startsWith('[Filtered:');

/** The text as it is served, and what each of its placeholders stands for, in order. */
function served(written: string, redactor: Redactor): { text: string; secrets: string[] } {
  let text = written;
  const secrets = [...(text.match(PLACEHOLDER) ?? [])];
  for (let found = redactor.find(text); found.length > 0; found = redactor.find(text))
    for (const { label, start, end } of found.reverse()) {
      secrets.splice(text.slice(0, start).match(PLACEHOLDER)?.length ?? 0, 0, text.slice(start, end));
      text = `${text.slice(0, start)}[Filtered:${label}]${text.slice(end)}`;
    }
  return { text, secrets };
}

/** The edited text, redacted, with each placeholder that it kept or moved turned back into what was `written`. */
export function withSecretsKept(written: string, edited: string, redactor: Redactor): string {
  if (!edited.includes('[Filtered:')) return redactor.redact(edited);
  const [before, after] = [served(written, redactor), served(edited, redactor)];
  const [old, tokens] = [[...(before.text.match(TOKEN) ?? [])], [...(after.text.match(TOKEN) ?? [])]];
  const placed = (all: string[], secrets: string[]): Map<number, string | undefined> =>
    new Map(all.flatMap((token, at) => (isPlaceholder(token) ? at : [])).map((at, n) => [at, secrets[n]]));
  const unclaimed = placed(old, before.secrets);
  // One that stands for a secret typed in this very edit stays filtered.
  const open = new Set(
    [...placed(tokens, after.secrets)].flatMap(([at, text]) => (text === tokens[at] ? at : [])),
  );
  const claim = (from: number, to: number): void => {
    if (!unclaimed.has(from) || !open.delete(to)) return;
    tokens[to] = unclaimed.get(from) ?? '';
    unclaimed.delete(from);
  };
  let [from, to] = [0, 0];
  for (const { added, removed, count } of diffArrays(old, [...tokens], { maxEditLength: MAX_EDITS }) ?? []) {
    for (let at = 0; at < count && !added && !removed; at++) claim(from + at, to + at);
    if (!added) from += count;
    if (!removed) to += count;
  }
  for (const at of open) claim([...unclaimed.keys()].find((other) => old[other] === tokens[at]) ?? -1, at);
  return tokens.join('');
}

function leavesOf(value: unknown): unknown[] {
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(leavesOf) : [value];
}

/** The same for front matter, at any depth. */
export function fieldsWithSecretsKept(
  written: Readonly<Record<string, unknown>>,
  edited: Readonly<Record<string, unknown>>,
  redactor: Redactor,
): Record<string, unknown> {
  const [shown, clean] = [redactFields(written, redactor), redactFields(edited, redactor)];
  const restored = Object.entries(clean).map(([key, value]) => {
    const [secrets, placeholders] = [leavesOf(written[key]), leavesOf(shown[key])];
    const restore = (item: unknown): unknown => {
      if (Array.isArray(item)) return item.map(restore);
      if (isObject(item))
        return Object.fromEntries(Object.entries(item).map(([name, of]) => [name, restore(of)]));
      if (typeof item !== 'string' || !item.includes('[Filtered:')) return item;
      const at = placeholders.indexOf(item);
      if (at === -1) return withSecretsKept(secrets.join('\n'), item, redactor);
      placeholders[at] = undefined;
      return secrets[at];
    };
    return [key, restore(value)];
  });
  return Object.fromEntries(restored);
}
