import { KeepsakeError } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import { dayAt, timeAt } from '../dates.js';
import { decodeText, encodeText, lineEndOf } from '../encoding.js';
import { monthFolder, slug, TRANSCRIPT_FOLDER } from '../layout.js';
import { renderRecord } from '../record-text.js';
import type { Redactor } from '../redaction/redactor.js';
import { scrubbedPath } from '../scrub.js';
import type { Vault } from '../vault.js';
import { renderEntry, renderMark } from './grammar.js';
import { type ConversationHead, conversationKey, type Entry, type Mark, messageId } from './message.js';
import { redactAttachments, redactEntry } from './read-transcript.js';

/** Without an `id`, one is derived. Give one only to restore a message that already had it. */
/** Plain data: an archived `Message` is given as its `toJSON()`. */
export type NewMessage = Omit<Entry, 'id'> & { id?: string; traits?: never };

/** A file that has grown past this is continued in a new part, so an append never costs more. */
const PART_CHARS = 96_000;
export const MAX_MESSAGE_CHARS = 2_000_000;

/** The head as it reads back from a file. */
export function cleanHead(head: ConversationHead, { redact }: Redactor): ConversationHead {
  return {
    ...head,
    conversation: redact(head.conversation.normalize('NFC')).trim() || 'untitled',
    space: head.space.trim().toLowerCase(),
    title: head.title && redact(head.title),
  };
}

/**
 * The messages as they would be stored: redacted, and with their ids. Writes nothing. A caller that gives a
 * conversation in pieces passes the same `occurrences` with each.
 */
export function identify(
  head: ConversationHead,
  messages: readonly NewMessage[],
  redactor: Redactor,
  occurrences = new Map<string, number>(),
  form?: 'NFD',
): Entry[] {
  const cleaned = cleanHead(head, redactor);
  return messages.map((given) => {
    if (given.text.length > MAX_MESSAGE_CHARS)
      throw new KeepsakeError('too_large', `A message can hold ${MAX_MESSAGE_CHARS} characters at most.`);
    const message = redactEntry(given, redactor);
    if (given.id !== undefined) return { ...message, id: given.id };
    if (message.sourceId !== undefined)
      return { ...message, id: messageId(cleaned, [message.sourceId], form) };
    const identity = [message.role, message.timeUnknown ? '' : Date.parse(message.time), message.text];
    const first = messageId(cleaned, [...identity, 0], form);
    const occurrence = occurrences.get(first) ?? 0;
    occurrences.set(first, occurrence + 1);
    return { ...message, id: occurrence === 0 ? first : messageId(cleaned, [...identity, occurrence], form) };
  });
}

function partPath(vault: Vault, head: ConversationHead, day: string): string {
  const own = vault.archive.conversation(head)?.files.filter((file) => file.device === vault.device) ?? [];
  const last = own.at(-1);
  if (last && last.chars < PART_CHARS && !last.head.imported === !head.imported) return last.path;
  const name = `${slug(head.title ?? head.conversation) || 'chat'}--${digest(conversationKey(head), 8)}-${vault.device}`;
  for (
    let part = Math.max(own.length, Number(/-(\d{4,})\.md$/.exec(last?.path ?? '')?.[1] ?? 0)) + 1;
    ;
    part++
  ) {
    const path = `${TRANSCRIPT_FOLDER}/${monthFolder(day)}/${name}-${String(part).padStart(4, '0')}.md`;
    const allowed = scrubbedPath(path, vault.forgotten);
    if (!vault.reader.knows(allowed)) return allowed;
  }
}

/** Appends to this device's newest part of the conversation, opening new parts as they fill. */
async function appendBlocks(vault: Vault, head: ConversationHead, blocks: { day: string; text: string }[]) {
  for (let next = 0, first = blocks[0]; first; first = blocks[next]) {
    const path = partPath(vault, head, first.day);
    await vault.writer.write(path, (current) => {
      const { conversation, source, space, project, imported } = head;
      // An app goes on sending a title that has been forgotten.
      const title =
        path.includes('/untitled--') && slug(head.title ?? '') !== 'untitled' ? undefined : head.title;
      const front = { title, conversation, source, space, project, device: vault.device };
      const fresh = renderRecord({ ...front, imported: imported || undefined }, '');
      const decoded = decodeText(current?.length ? current : Buffer.from(fresh));
      let added = /[\r\n]$/.test(decoded.text) ? '' : '\n';
      do added += blocks[next++]?.text;
      while (next < blocks.length && decoded.text.length + added.length < PART_CHARS);
      return encodeText({ ...decoded, text: decoded.text + added.replaceAll('\n', lineEndOf(decoded.text)) });
    });
  }
}

export interface Appended {
  /** Of all the given messages, in order, whether new or not. */
  ids: string[];
  added: number;
}

/** Neither archived nor forgotten. */
function isNewMessage({ archive, forgotten }: Vault, id: string): boolean {
  return !archive.stored(id) && !forgotten.has(id);
}

/** Archives the messages that are new. */
export function appendMessages(
  vault: Vault,
  given: ConversationHead,
  messages: readonly NewMessage[],
): Promise<Appended> {
  const head = cleanHead(given, vault.redactor);
  return vault.writer.inTurn(conversationKey(head), async () => {
    const entries = identify(head, messages, vault.redactor);
    const seen = new Set<string>();
    const fresh = entries.filter(({ id }) => isNewMessage(vault, id) && !seen.has(id) && seen.add(id));
    await appendBlocks(
      vault,
      head,
      fresh.map((entry) => ({ day: entry.time, text: renderEntry(entry) })),
    );
    return { ids: entries.map(({ id }) => id), added: fresh.length };
  });
}

/** Supersedes or restores messages, or replaces their attachments, on every device. */
export function markMessages(
  vault: Vault,
  head: ConversationHead,
  marks: readonly Omit<Mark, 'at'>[],
): Promise<void> {
  return vault.writer.inTurn(conversationKey(head), async () => {
    const zone = vault.settings.time_zone;
    const blocks = marks.map(({ attachments, ...mark }) => {
      const { id, ...said } = mark;
      // Later than every mark that it overrules, whatever this machine's clock says.
      const earlier = [...vault.archive.marksOn(id)].map((mark) => Date.parse(mark.at) + 1 || 0);
      const at = Math.max(vault.clock.now(), ...earlier);
      const files = attachments && redactAttachments(attachments, vault.redactor);
      return {
        day: dayAt(at, zone),
        text: renderMark({ id, at: timeAt(at, zone), ...said, attachments: files }),
      };
    });
    await appendBlocks(vault, head, blocks);
  });
}
