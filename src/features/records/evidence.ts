import { findMessage, inScope, inSpace, type Scope } from '../../access/scope.js';
import { KeepsakeError } from '../../base/errors.js';
import { clip } from '../../base/text.js';
import { queryTerms } from '../../search/query-terms.js';
import type { SearchIndex } from '../../search/search-index.js';
import { fold } from '../../search/tokenizer.js';
import { type Link, messageLink } from '../../vault/links.js';
import type { VaultRecord } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import type { Vault } from '../../vault/vault.js';
import { updateRecord } from '../../vault/write-record.js';

const QUOTE_CANDIDATES = 500;

const squeezed = (text: string): string => fold(text).replace(/[\s"'“”‘’「」]+/g, '');

/** The one message that holds the phrase, ignoring case, spacing and quotation marks. */
function quotedMessage(index: SearchIndex, scope: Scope, quote: string): Message {
  const { vault } = index;
  const phrase = vault.redactor.redact(quote);
  const wanted = squeezed(phrase);
  const accept = (message: Message): boolean =>
    inScope(scope, message.head) && squeezed(message.text).includes(wanted);
  const indexed = index.messages
    .search(queryTerms(phrase), { limit: QUOTE_CANDIDATES, accept })
    .map(({ item }) => item);
  const holders =
    indexed.length > 0 || wanted === '' ? indexed : [...vault.archive.messages()].filter(accept);
  const whole = holders.filter((message) => squeezed(message.text) === wanted);
  const [message, ...others] = whole.length > 0 ? whole : holders;
  const shown = clip(phrase, 80);
  if (!message)
    throw new KeepsakeError('not_found', `No archived message contains "${shown}". Quote it exactly.`);
  if (others.length === 0) return message;
  const ids = [message, ...others].slice(0, 5).map(({ id }) => id);
  throw new KeepsakeError(
    'invalid',
    `${others.length + 1} messages contain "${shown}". Quote more of it, or give an id: ${ids.join(', ')}.`,
  );
}

export interface Citation {
  ids?: readonly string[] | undefined;
  quotes?: readonly string[] | undefined;
}

/** The messages that ids and quoted phrases name, each once. */
export function citedMessages(
  index: SearchIndex,
  scope: Scope,
  { ids = [], quotes = [] }: Citation,
): Message[] {
  const byId = ids.map((id) => findMessage(index.vault, scope, id));
  return [...new Set([...byId, ...quotes.map((quote) => quotedMessage(index, scope, quote))])];
}

/** The messages bound to a record that are in the archive and in the scope's space. */
export function evidenceOf(vault: Vault, scope: Scope, record: VaultRecord): Message[] {
  const messages = record.evidence.flatMap(({ id }) => vault.archive.stored(id ?? '') ?? []);
  return [...new Set(messages)].filter((message) => inSpace(scope, message.head));
}

/** A link as it was read, so that one whose message has not arrived on this machine yet is kept. */
const rewritten = ({ id = '', path = '' }: Link): string => (id === path ? id : messageLink({ id, path }));

export function rebind(
  vault: Vault,
  record: VaultRecord,
  change: { add?: readonly Message[]; remove?: readonly string[] },
  rev?: string,
): Promise<VaultRecord> {
  const { add = [], remove = [] } = change;
  return updateRecord(
    vault,
    record,
    ({ evidence }) => {
      const kept = evidence.filter(({ id = '' }) => !remove.includes(id));
      const fresh = add.filter((message) => !kept.some(({ id }) => id === message.id));
      if (kept.length === evidence.length && fresh.length === 0) return {};
      const links = [...kept.map(rewritten), ...fresh.map(messageLink)];
      return { fields: { evidence: links.length > 0 ? links : undefined } };
    },
    rev,
  );
}
