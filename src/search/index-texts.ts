import { isDeepStrictEqual } from 'node:util';
import { withoutReasoning } from '../base/reasoning.js';
import { KINDS } from '../vault/kinds.js';
import { visibleText, withoutImageData } from '../vault/markdown.js';
import type { VaultRecord } from '../vault/record.js';
import type { Settings } from '../vault/settings/schema.js';
import type { Message } from '../vault/transcript/message.js';
import type { Fields } from './keyword-index.js';
import { passages } from './passages.js';

// What of a record or message is indexed, and as which texts.

const MAX_EMBEDDED_CHARS = 2000;
const MAX_PASSAGES = 200;
/** More than those passages can hold. */
const MAX_SPLIT_CHARS = 100_000;

export function isIndexed(record: VaultRecord): boolean {
  return KINDS[record.kind].reach !== 'listed';
}

/** Only for the few records that hide something, or are long to look through. */
const visibleBodies = new WeakMap<VaultRecord, string>();

/** The body as it is searched, and shown to a model that has not opened the file. */
export function visibleBody(record: VaultRecord): string {
  const body = visibleBodies.get(record) ?? visibleText(record.body);
  if (body.length > MAX_SPLIT_CHARS || body !== record.body) visibleBodies.set(record, body);
  return body;
}

/** A title that was made from the body's first words adds nothing to it. */
function ownTitle({ title, body }: VaultRecord): string {
  const start = title.replace(/…$/, '');
  return body
    .slice(0, 2 * start.length + 8)
    .replace(/^#+ /, '')
    .replace(/\s+/g, ' ')
    .startsWith(start) && !body.startsWith('#')
    ? ''
    : title;
}

/** The entities that the body does not already spell out. */
export function addedEntities({ entities, body }: VaultRecord): string {
  return entities.filter((name) => !body.includes(name)).join('\n');
}

export function recordFields(record: VaultRecord, body = visibleBody(record)): Fields {
  const { cues, tags, aliases, annotations, fields } = record;
  const summary = 'summary' in fields ? [fields.summary] : [];
  const remarks = 'comments' in fields ? [...annotations, ...fields.comments] : annotations;
  return {
    title: ownTitle(record),
    cues: [...cues, ...tags, ...aliases].join('\n'),
    body: [body, addedEntities(record), ...summary, ...remarks.map(({ text }) => text)].join('\n'),
  };
}

/** Whether two readings of one unchanged file have the same place in a keyword index. */
export function indexedAlike(a: VaultRecord, b: VaultRecord): boolean {
  if (a.rev !== b.rev || a.path !== b.path || a.date !== b.date || a.unlockAt !== b.unlockAt) return false;
  return a.body === b.body && isDeepStrictEqual(recordFields(a, ''), recordFields(b, ''));
}

/** A message's words, with what was read from its images, and without reasoning that came with an import. */
export function messageText({ text, role, attachments }: Message): string {
  const words = withoutImageData(role === 'assistant' ? withoutReasoning(text) : text);
  return attachments ? [words, ...attachments.flatMap((item) => item.transcription ?? [])].join('\n') : words;
}

/** The record as a model should read it, with `body` standing for all or part of its own. */
export function withTitle(record: VaultRecord, body = visibleBody(record)): string {
  const title = ownTitle(record);
  return title ? `${title}\n${body}` : body;
}

function wholeAndParts(text: string, settings: Settings['passages']): string[] {
  const split = settings.enabled && text.length > settings.from_chars;
  return [
    text.slice(0, MAX_EMBEDDED_CHARS).toWellFormed(),
    ...(split ? passages(text.slice(0, MAX_SPLIT_CHARS)).slice(0, MAX_PASSAGES) : []),
  ];
}

export function bodyTexts(record: VaultRecord, settings: Settings['passages']): string[] {
  return wholeAndParts(visibleBody(record), settings).map((part) => withTitle(record, part));
}

export function messageTexts(message: Message, settings: Settings['passages']): string[] {
  const text = messageText(message);
  return text.trim() === '' ? [] : wholeAndParts(text, settings).map((part) => `${message.speaker}: ${part}`);
}
