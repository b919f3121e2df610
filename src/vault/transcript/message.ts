import { z } from 'zod';
import { digest } from '../../base/hash.js';
import { MAIN_SPACE } from '../record.js';

export const ROLES = ['user', 'assistant', 'system', 'tool'] as const;
export type Role = (typeof ROLES)[number];

export const attachmentSchema = z.object({
  /** A file under `attachments/`. Absent when only its name is known. */
  path: z.string().optional(),
  name: z.string().optional(),
  type: z.string().optional(),
  /** What a vision model read in an image. */
  transcription: z.string().optional(),
});

export type Attachment = z.output<typeof attachmentSchema>;

/** What identifies a conversation, and what its transcript files say of it. */
export interface ConversationHead {
  /** Its id where it came from. */
  readonly conversation: string;
  /** The app or format that it came from. */
  readonly source: string;
  readonly space: string;
  readonly project?: string | undefined;
  readonly title?: string | undefined;
  /** The messages are history from an import, and become Events only when that is asked for. */
  readonly imported?: boolean | undefined;
}

/** One message, as it is written into a transcript. */
export interface Entry {
  readonly id: string;
  readonly sourceId?: string | undefined;
  readonly role: Role;
  readonly speaker: string;
  /** ISO 8601 with an offset. */
  readonly time: string;
  /** The true time is not known, and `time` is when the message was archived. */
  readonly timeUnknown?: boolean | undefined;
  readonly text: string;
  readonly attachments?: readonly Attachment[] | undefined;
}

export interface Message extends Entry {
  readonly head: ConversationHead;
  readonly path: string;
  /** `time` in epoch milliseconds. */
  readonly at: number;
}

export const markSchema = z.object({
  id: z.string(),
  at: z.string(),
  superseded: z.boolean().optional(),
  /** The id of a memory that told of the message and was removed. While it is absent, the message is withheld. */
  told_in: z.string().optional(),
  attachments: z.array(attachmentSchema).optional(),
});

/** A later statement about a message. For each property, the newest mark on any device holds. */
export type Mark = z.output<typeof markSchema>;

/** Equal for all files and devices of one conversation. */
export function conversationKey({ source, conversation, space }: ConversationHead, form = 'NFC'): string {
  const name = conversation.normalize(form);
  return JSON.stringify(space === MAIN_SPACE ? [source, name] : [source, name, space]);
}

/** `identity` is the source's own id, or else role, time, text and occurrence. `NFD` gives the id that a vault of the first release has, if the name came decomposed. */
export function messageId(
  head: ConversationHead,
  identity: readonly (string | number)[],
  form?: 'NFD',
): string {
  return `msg-${digest(conversationKey(head, form) + JSON.stringify(identity))}`;
}

/** A 30-bit FNV-1a hash of a role and a text. It passes over white space, which apps change freely. */
export function fingerprintOf({ role, text }: { role: string; text: string }): number {
  let hash = 0x811c9dc5 ^ role.length;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 32 && code !== 0xa0 && code !== 0x3000) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}
