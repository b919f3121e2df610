import { z } from 'zod';
import { escapeRegExp } from '../../../base/text.js';
import { messageText } from '../../../search/index-texts.js';
import { tokenize, wordTerms } from '../../../search/tokenizer.js';
import { dataFile } from '../../../vault/data-file.js';
import type { VaultRecord } from '../../../vault/record.js';
import { namesIn as configuredNames } from '../../../vault/settings/schema.js';
import type { Message } from '../../../vault/transcript/message.js';
import type { Vault } from '../../../vault/vault.js';
import type { Span } from '../ledger-entry.js';
import { namesIn } from '../text/names.js';

const MAX_ENTITIES = 20;
const MAX_NAME_CHARS = 80;
const MAX_READ_CHARS = 24_000;

const terms = z.string().transform((text) => new Set(text.split(' ').flatMap(wordTerms)));
const domainsByTerm = dataFile(
  'events/domains.yaml',
  z.record(z.string(), terms).transform((lists) => {
    const domains = new Map<string, string[]>();
    for (const [domain, list] of Object.entries(lists))
      for (const term of list) domains.set(term, [...(domains.get(term) ?? []), domain]);
    return domains;
  }),
);

/** The record's bound messages that stand, and that its space may see. */
export function messagesBehind({ archive }: Vault, { evidence, space }: VaultRecord): Message[] {
  return evidence.flatMap(({ id = '' }) => archive.get(id) ?? []).filter(({ head }) => head.space === space);
}

/** Where the name stands, letter for letter and not inside a longer word. */
function offsetIn(text: string, name: string): number {
  const edge = '[\\p{sc=Latin}\\d]';
  const guard = (character = ''): string => (new RegExp(edge, 'u').test(character) ? edge : '[]');
  return text.search(new RegExp(`(?<!${guard(name[0])})${escapeRegExp(name)}(?!${guard(name.at(-1))})`, 'u'));
}

/** Keeps the names that the body or a source has verbatim. The speakers are in every memory, and tell none apart. */
export function spansFor(vault: Vault, record: VaultRecord, names: readonly string[]): Span[] {
  const sources = messagesBehind(vault, record);
  const speakers = [
    ...Object.values(configuredNames(vault.settings, record.space)),
    ...sources.map(({ speaker }) => speaker),
  ];
  return [...new Set(names.map((name) => name.trim()))]
    .filter((name) => name.length > 1 && name.length <= MAX_NAME_CHARS && !name.includes('Filtered'))
    .filter((name) => !speakers.some((speaker) => speaker?.startsWith(name)))
    .flatMap((name): Span[] => {
      const inBody = offsetIn(record.body, name);
      if (inBody !== -1) return [[inBody, name.length]];
      const source = sources.find((message) => offsetIn(messageText(message), name) !== -1);
      return source ? [[offsetIn(messageText(source), name), name.length, source.id]] : [];
    })
    .slice(0, MAX_ENTITIES);
}

export function namesAt({ archive }: Vault, { body }: VaultRecord, spans: readonly Span[]): string[] {
  return spans.flatMap(([offset, length, id]) => {
    const source = id === undefined ? undefined : archive.get(id);
    return (id === undefined ? body : source && messageText(source))?.slice(offset, offset + length) || [];
  });
}

/** Whether no source has the name, so that it rests on the body alone. */
export function inBodyOnly(vault: Vault, record: VaultRecord, name: string): boolean {
  return messagesBehind(vault, record).every((message) => offsetIn(messageText(message), name) === -1);
}

/** A domain by its telltale words, and the names that capitals or set patterns give away. */
export function simpleTags({ settings }: Vault, { title, body }: VaultRecord) {
  const text = body.slice(0, MAX_READ_CHARS);
  const telltales = [...new Set(tokenize(`${title}\n${text}`))].flatMap(
    (term) => domainsByTerm().get(term) ?? [],
  );
  const [best] = settings.domains
    .map((domain) => ({ domain, hits: telltales.filter((told) => told === domain).length }))
    .sort((a, b) => b.hits - a.hits);
  const fallback = settings.domains.find((domain) => domain === 'general');
  return { domain: best?.hits ? best.domain : fallback, names: namesIn(text) };
}
