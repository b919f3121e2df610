import { domainOf } from '../../../access/domains.js';
import type { View } from '../../../access/view.js';
import { messageText } from '../../../search/index-texts.js';
import type { VaultRecord } from '../../../vault/record.js';
import { namesIn as configuredNames } from '../../../vault/settings/schema.js';
import { messagesBehind, offsetIn } from '../../records/index.js';
import type { Span } from '../ledger-entry.js';
import { namesIn } from '../text/names.js';

export const MAX_ENTITIES = 20;
const MAX_NAME_CHARS = 80;
const MAX_READ_CHARS = 24_000;

/** Keeps the names that the body or a source has verbatim. The speakers are in every memory, and tell none apart. */
export function spansFor(view: View, record: VaultRecord, names: readonly string[]): Span[] {
  const sources = messagesBehind(view, record);
  const speakers = [
    ...Object.values(configuredNames(view.settings, record.space)),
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

export function namesAt(view: View, { body }: VaultRecord, spans: readonly Span[]): string[] {
  return spans.flatMap(([offset, length, id]) => {
    const source = id === undefined ? undefined : view.message(id);
    return (id === undefined ? body : source && messageText(source))?.slice(offset, offset + length) || [];
  });
}

/** A domain by its telltale words, and the names that capitals or set patterns give away. */
export function simpleTags({ settings }: View, record: VaultRecord) {
  return { domain: domainOf(settings, [record]), names: namesIn(record.body.slice(0, MAX_READ_CHARS)) };
}
