import { z } from 'zod';
import type { VaultRecord } from '../vault/record.js';
import { attachmentSchema, type Message } from '../vault/transcript/message.js';

// How records and messages appear in outputs.

export const messageView = z.object({
  id: z.string(),
  source_id: z.string().nullable(),
  conversation: z.string(),
  role: z.string(),
  speaker: z.string(),
  time: z.string(),
  text: z.string(),
  time_unknown: z.boolean().optional(),
  attachments: z.array(attachmentSchema).optional(),
});

export function viewMessage(message: Message): z.output<typeof messageView> {
  const { id, sourceId, head, role, speaker, time, text, timeUnknown, attachments } = message;
  return {
    id,
    source_id: sourceId ?? null,
    conversation: head.conversation,
    role,
    speaker,
    time,
    text,
    ...(timeUnknown && { time_unknown: true }),
    ...(attachments && { attachments: [...attachments] }),
  };
}

export const remarkView = z.object({
  id: z.string().optional(),
  author: z.string().optional(),
  role: z.string().optional(),
  time: z.string().optional(),
  text: z.string(),
});

/** The output of a write. A record can be returned for it as it is: parsing drops the rest. */
export const writtenView = z.object({ id: z.string(), path: z.string(), rev: z.string() });

export const briefView = z.object({
  id: z.string(),
  kind: z.string(),
  title: z.string(),
  date: z.string().nullable(),
  path: z.string(),
});

export function viewBrief({ id, kind, title, date, path }: VaultRecord): z.output<typeof briefView> {
  return { id, kind, title, date: date ?? null, path };
}
