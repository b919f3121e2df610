import { z } from 'zod';
import { MultiMap } from '../base/multi-map.js';
import { tokenize, wordTerms } from '../search/tokenizer.js';
import { dataFile } from '../vault/data-file.js';
import type { VaultRecord } from '../vault/record.js';
import type { Settings } from '../vault/settings/schema.js';
import type { Message } from '../vault/transcript/message.js';

export const PERSONAL_DOMAINS: readonly string[] = ['relationship', 'intimacy', 'inner', 'life'];
const MAX_READ_CHARS = 24_000;

const domainsByTerm = dataFile(
  'domains.yaml',
  z.record(z.string(), z.string()).transform((lists) => {
    const domains = new MultiMap<string, string>();
    for (const [domain, list] of Object.entries(lists))
      for (const term of list.split(' ').flatMap(wordTerms)) domains.add(term, domain);
    return domains;
  }),
);

const telltales = new WeakMap<VaultRecord | Message, string[]>();

/** One domain for each telltale word in the text. */
function telltalesIn(item: VaultRecord | Message): string[] {
  const known = telltales.get(item);
  if (known) return known;
  const text = 'kind' in item ? `${item.title}\n${item.body}` : item.text;
  const terms = new Set(tokenize(text.slice(0, MAX_READ_CHARS)));
  const found = [...terms].flatMap((term) => [...domainsByTerm().get(term)]);
  telltales.set(item, found);
  return found;
}

/**
 * The domain with the most telltale words in the texts, else `general`. Any word of a `restricted` domain decides:
 * showing what the person has excluded is the worse mistake.
 */
export function domainOf(
  { domains }: Settings,
  items: readonly (VaultRecord | Message)[],
  restricted: readonly string[] = [],
): string | undefined {
  const told = items.flatMap(telltalesIn);
  const [best] = domains
    .map((domain) => ({ domain, hits: told.filter((other) => other === domain).length }))
    .sort((a, b) => b.hits - a.hits);
  return (
    restricted.find((domain) => told.includes(domain)) ??
    (best?.hits ? best.domain : domains.find((domain) => domain === 'general'))
  );
}
