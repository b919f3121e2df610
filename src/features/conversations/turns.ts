import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import { clip } from '../../base/text.js';
import { namesIn } from '../../vault/settings/schema.js';
import {
  appendMessages,
  cleanHead,
  MAX_MESSAGE_CHARS,
  markMessages,
  type NewMessage,
} from '../../vault/transcript/append.js';
import { type ConversationHead, type Message, messageId } from '../../vault/transcript/message.js';
import { type SentFile, storeFiles } from './sent-files.js';

/** What the person typed, or a reply that they kept. */
export interface Said {
  role: 'user' | 'assistant';
  text: string;
  files: readonly SentFile[];
  /** Absent when it is not known. */
  time?: string | undefined;
  /** Default: derived from the text and the message before it, so that a retry is the same message. */
  sourceId?: string | undefined;
}

/** How a conversation goes on. */
export interface Branch {
  /** The archived message that it follows. */
  after: Message | undefined;
  said: readonly Said[];
  /** What followed that message until now. Those that are not said again are superseded. */
  rejected: readonly Message[];
}

export const isBlank = ({ text, files }: Said): boolean => text.trim() === '' && files.length === 0;

const asStored = (view: View, text: string): string => clip(view.redactor.redact(text), MAX_MESSAGE_CHARS);

/** Archives a branch, and returns its messages. Repeating it adds nothing; returning to it restores it. */
export async function archiveBranch(view: View, given: ConversationHead, branch: Branch): Promise<Message[]> {
  const head = cleanHead(given, view.redactor);
  const names = namesIn(view.settings, head.space);
  const entries: (NewMessage & { id: string })[] = [];
  for (const { role, files, time, ...said } of branch.said) {
    const text = asStored(view, said.text);
    const attachments = await storeFiles(view, files);
    const parent = entries.at(-1)?.id ?? branch.after?.id;
    const sourceId =
      said.sourceId ?? digest(JSON.stringify([parent, role, text, attachments.map(({ path }) => path)]), 16);
    entries.push({
      id: messageId(head, [sourceId]),
      sourceId,
      role,
      speaker: names[role] ?? role,
      time: time ?? view.now(),
      timeUnknown: time === undefined || undefined,
      text,
      attachments: attachments.length > 0 ? attachments : undefined,
    });
  }
  // An answer does not come back without the question that was forgotten.
  const lost = (entry?: NewMessage): boolean =>
    entry?.role === 'user' && view.vault.forgotten.has(entry.id ?? '');
  const whole = entries.filter(({ role }, at) => role === 'user' || !lost(entries[at - 1]));
  const { ids } = await appendMessages(view.vault, head, whole);
  const kept = new Set(ids);
  await markMessages(view.vault, head, [
    ...branch.rejected.filter(({ id }) => !kept.has(id)).map(({ id }) => ({ id, superseded: true })),
    ...ids.filter((id) => !view.message(id)).map((id) => ({ id, superseded: false })),
  ]);
  return ids.flatMap((id) => view.message(id) ?? []);
}

/** A finished turn, as a host reports it. */
export interface HostTurn {
  said: readonly (Said & { sourceId: string })[];
  /** Source ids of the turn that this one was regenerated or edited from. */
  replaces: readonly string[];
}

/** A turn that is archived already changes nothing, even when a later one has superseded it. */
export function archiveHostTurn(view: View, given: ConversationHead, turn: HostTurn): Promise<Message[]> {
  const head = cleanHead(given, view.redactor);
  const stored = (sourceId: string): Message | undefined => view.storedMessage(messageId(head, [sourceId]));
  return view.vault.writer.inTurn(`turn ${head.conversation}`, async () => {
    const known = turn.said.map(({ sourceId }) => stored(sourceId));
    if (turn.said.some(({ text }, at) => known[at] && known[at].text !== asStored(view, text)))
      throw new KeepsakeError(
        'conflict',
        'This turn was archived with other text. Give each turn a new receipt_id, and name the one that it supersedes in replaces.',
      );
    if (known.at(-1)) return known.flatMap((message) => message ?? []);
    const messages = view.conversation(head)?.messages ?? [];
    const replaced = turn.replaces.flatMap((sourceId) => stored(sourceId) ?? []);
    // A regenerated turn has no message of the person's under its own id: it answers the one before it.
    const from = messages.findIndex(({ id }) => id === known[0]?.id || replaced.some((old) => old.id === id));
    const start =
      messages[from]?.role === 'assistant' && messages[from - 1]?.role === 'user' ? from - 1 : from;
    const rejected = start === -1 ? [] : messages.slice(start);
    const [first] = rejected;
    const said = turn.said.map((one) =>
      first?.sourceId &&
      one.role === 'user' &&
      first.role === 'user' &&
      first.text === asStored(view, one.text)
        ? { ...one, sourceId: first.sourceId }
        : one,
    );
    return archiveBranch(view, head, { after: undefined, said, rejected });
  });
}
