import { findMessage } from '../../access/find.js';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { clip, escapeRegExp } from '../../base/text.js';
import { messageText } from '../../search/index-texts.js';
import { queryTerms } from '../../search/query-terms.js';
import { fold } from '../../search/tokenizer.js';
import { type Link, messageLink } from '../../vault/links.js';
import type { VaultRecord } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { updateRecord } from '../../vault/write-record.js';

const QUOTE_CANDIDATES = 500;

const squeezed = (text: string): string => fold(text).replace(/[\s"'“”‘’「」]+/g, '');

/** The one message that holds the phrase, ignoring case, spacing and quotation marks. */
function quotedMessage(view: View, quote: string): Message {
  const phrase = view.redactor.redact(quote);
  const wanted = squeezed(phrase);
  const accept = (message: Message): boolean =>
    view.for('search').admitsMessage(message) && squeezed(message.text).includes(wanted);
  const indexed = view.index.messages
    .search(queryTerms(phrase), { limit: QUOTE_CANDIDATES, accept })
    .map(({ item }) => item);
  const holders = indexed.length > 0 || wanted === '' ? indexed : [...view.messages()].filter(accept);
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
export function citedMessages(view: View, { ids = [], quotes = [] }: Citation): Message[] {
  const byId = ids.map((id) => findMessage(view, id));
  return [...new Set([...byId, ...quotes.map((quote) => quotedMessage(view, quote))])];
}

/** The messages bound to a record that are in the archive and in the scope's space. */
export function evidenceOf(view: View, record: VaultRecord): Message[] {
  const messages = record.evidence.flatMap(({ id }) => view.storedMessage(id ?? '') ?? []);
  return [...new Set(messages)];
}

/** Of those, the ones that stand and are of the record's own space. */
export function messagesBehind(view: View, { evidence, space }: VaultRecord): Message[] {
  return evidence.flatMap(({ id = '' }) => view.message(id) ?? []).filter(({ head }) => head.space === space);
}

/** Where the name stands, letter for letter and not inside a longer word. */
export function offsetIn(text: string, name: string): number {
  const edge = '[\\p{sc=Latin}\\d]';
  const guard = (character = ''): string => (new RegExp(edge, 'u').test(character) ? edge : '[]');
  return text.search(new RegExp(`(?<!${guard(name[0])})${escapeRegExp(name)}(?!${guard(name.at(-1))})`, 'u'));
}

/** Whether no source has the name, so that it rests on the body alone. */
export function inBodyOnly(view: View, record: VaultRecord, name: string): boolean {
  return messagesBehind(view, record).every((message) => offsetIn(messageText(message), name) === -1);
}

/** A link as it was read, so that one whose message has not arrived on this machine yet is kept. */
const rewritten = ({ id = '', path = '' }: Link): string => (id === path ? id : messageLink({ id, path }));

export function rebind(
  view: View,
  record: VaultRecord,
  change: { add?: readonly Message[]; remove?: readonly string[] },
  rev?: string,
): Promise<VaultRecord> {
  const { add = [], remove = [] } = change;
  return updateRecord(
    view.vault,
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
