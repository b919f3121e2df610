import mime from 'mime';
import { messageOf } from '../../base/errors.js';
import { MAX_ATTACHMENT_BYTES } from '../../vault/attachments.js';
import { startOf } from '../../vault/dates.js';
import type { Redactor } from '../../vault/redaction/redactor.js';
import { cleanHead, identify, MAX_MESSAGE_CHARS, type NewMessage } from '../../vault/transcript/append.js';
import { type FoundAttachment, type FoundChat, type FoundMessage, leftOut, skipped } from './found.js';
import type { Prepared, PreparedAttachment, PreparedMessage, ReadingOrder } from './prepared.js';
import { wholeFile } from './source/source.js';
import { firstTime, momentOf } from './times.js';

export interface Preparing {
  order: ReadingOrder;
  redactor: Redactor;
  /** How often each message without an id has come in this file, which may give a conversation in pieces. */
  occurrences: Map<string, number>;
}

/**
 * The daemon redacts, writes and indexes a stretch in one go, so this bounds how long it is busy. It counts UTF-8,
 * since a Chinese character costs as much to index as several letters.
 */
const STRETCH_BYTES = 48_000;
const MESSAGE_OVERHEAD_BYTES = 120;

export const secretsIn = (text: string, redactor: Redactor): string[] =>
  redactor.find(text).map(({ label }) => label);

/** A message with no time of its own takes its neighbour's, and is marked so. */
function dated(
  chat: FoundChat,
  messages: FoundMessage[],
  order: ReadingOrder,
  faults: string[],
): NewMessage[] {
  const times = messages.map(({ time }) => {
    try {
      const moment = momentOf(time, order.zone);
      return moment && startOf(moment, order.zone);
    } catch (error) {
      faults.push(messageOf(error));
      return undefined;
    }
  });
  let previous = times[0] ?? firstTime(order.zone, chat.started) ?? times.find(Boolean) ?? order.now;
  const seen = new Map<string | undefined, string>();
  return messages.map(({ sourceId, role, speaker, text }, index) => {
    previous = times[index] ?? previous;
    if (!seen.has(sourceId)) seen.set(sourceId, text);
    const named = role === 'user' || role === 'assistant' ? order.names[role] : undefined;
    return {
      // An id that a different message has had would make this one vanish.
      sourceId: seen.get(sourceId) === text ? sourceId : undefined,
      role,
      speaker: speaker ?? named ?? role,
      time: previous,
      timeUnknown: times[index] === undefined || undefined,
      text,
    };
  });
}

async function attachmentOf(found: FoundAttachment, { order }: Preparing): Promise<PreparedAttachment> {
  const { name, content } = found;
  const described = { name, type: found.type ?? mime.getType(name ?? '') ?? undefined };
  const size = Buffer.isBuffer(content) ? content.length : content?.size;
  if (!content || !size || size > MAX_ATTACHMENT_BYTES || !order.attachments) return described;
  if (!order.write) return { ...described, size };
  const bytes = Buffer.isBuffer(content) ? content : await wholeFile(content, size).catch(() => undefined);
  return bytes ? { ...described, size, bytes } : described;
}

/** Dates, redacts and identifies a chat's messages, and hands them over a stretch at a time. */
export async function* prepareChat(chat: FoundChat, preparing: Preparing): AsyncGenerator<Prepared> {
  const { order, redactor, occurrences } = preparing;
  const { source, conversation, title, directory, abandoned, branchOf } = chat;
  const head = cleanHead({ source, conversation, title, space: order.space, imported: true }, redactor);
  const fitting = chat.messages.filter(({ text }) => text.length <= MAX_MESSAGE_CHARS);
  // Our own format says exactly what to archive.
  const kept = fitting.filter(
    ({ text, attachments }) => text.trim() || attachments?.length || source === 'jsonl',
  );
  const where = head.title ?? head.conversation;
  if (fitting.length < chat.messages.length)
    yield skipped(
      where,
      `${chat.messages.length - fitting.length} of its messages are over ${MAX_MESSAGE_CHARS} characters long.`,
    );
  yield leftOut('empty messages', fitting.length - kept.length);
  yield leftOut('messages on branches or swipes that were not chosen', abandoned?.length ?? 0);
  if (kept.length === 0) return yield leftOut('conversations with no words in them');

  const faults: string[] = [];
  const given = dated(chat, kept, order, faults);
  if (faults[0])
    yield {
      type: 'note',
      text: `${where}: ${faults.length} of its messages have a neighbour's time. ${faults[0]}`,
    };
  const entries = identify(head, given, redactor, occurrences);
  const composed = head.conversation.normalize('NFD') !== head.conversation;
  const decomposed = composed ? identify(head, given, redactor, occurrences, 'NFD') : [];
  const trunk = branchOf === undefined ? [] : identify({ ...head, conversation: branchOf }, given, redactor);
  const others = dated(
    chat,
    abandoned?.filter(({ text }) => text.length <= MAX_MESSAGE_CHARS) ?? [],
    order,
    [],
  );
  let branching = abandoned && {
    current: entries.map(({ id }) => id),
    abandoned: identify(head, others, redactor).map(({ id }) => id),
    newestMs: [...given, ...others].reduce((most, { time }) => Math.max(most, Date.parse(time)), 0),
  };

  let [messages, bytes]: [PreparedMessage[], number] = [[], 0];
  for (const [index, entry] of entries.entries()) {
    const { text = '', attachments: files = [] } = kept[index] ?? {};
    const attachments: PreparedAttachment[] = [];
    for (const file of files) attachments.push(await attachmentOf(file, preparing));
    const secrets = text === entry.text ? [] : secretsIn(text, redactor);
    messages.push({
      ...entry,
      attachments,
      secrets,
      idInTrunk: trunk[index]?.id,
      formerId: decomposed[index]?.id,
    });
    bytes += attachments.reduce(
      (sum, { size = 0 }) => sum + size / 100,
      Buffer.byteLength(text) + MESSAGE_OVERHEAD_BYTES,
    );
    if (bytes < STRETCH_BYTES && index < entries.length - 1) continue;
    yield { type: 'chat', head, directory, messages, branching };
    [messages, bytes, branching] = [[], 0, undefined];
  }
}
