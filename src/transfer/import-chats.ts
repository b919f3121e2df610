import { statSync } from 'node:fs';
import { z } from 'zod';
import type { Progress } from '../base/activities.js';
import { KeepsakeError } from '../base/errors.js';
import { FileFault } from '../vault/problems.js';
import { namesIn } from '../vault/settings/schema.js';
import { appendMessages, identify, MAX_MESSAGE_CHARS, type NewMessage } from '../vault/transcript/append.js';
import type { ConversationHead } from '../vault/transcript/message.js';
import type { Vault } from '../vault/vault.js';

/** What a reader yields. A message with no speaker gets the space's name for its role. */
export type Found =
  | {
      source: string;
      conversation: string;
      message: Omit<NewMessage, 'speaker'> & { speaker?: string | undefined };
    }
  | { skipped: { where: string; reason: string } };

export const importReport = z.object({
  format: z.string(),
  written: z.boolean(),
  conversations: z.number(),
  messages: z.number(),
  added: z.number().describe('Messages that were not in the vault yet'),
  redacted: z.number().describe('Messages in which a secret was filtered'),
  first_day: z.string().nullable(),
  last_day: z.string().nullable(),
  skipped_count: z.number(),
  skipped: z.array(z.object({ where: z.string(), reason: z.string() })),
});

export type ImportReport = z.output<typeof importReport>;

export interface ChatImport {
  file: string;
  format: string;
  read: (file: string, zone: string) => AsyncIterable<Found>;
  space: string;
  /** Without it, nothing is written. */
  write: boolean;
  progress: Progress;
}

const MAX_LISTED_SKIPS = 50;

async function gather(vault: Vault, job: ChatImport, report: ImportReport) {
  const names = namesIn(vault.settings, job.space);
  const chats = new Map<string, { head: ConversationHead; messages: NewMessage[] }>();
  const skip = (where: string, reason: string): void => {
    if (report.skipped_count++ < MAX_LISTED_SKIPS)
      report.skipped.push({ where, reason: vault.redactor.redact(reason) });
  };
  for await (const found of job.read(job.file, vault.settings.time_zone)) {
    if ('skipped' in found) skip(found.skipped.where, found.skipped.reason);
    else if (found.message.text.length > MAX_MESSAGE_CHARS)
      skip(found.conversation, 'A message is too long.');
    else {
      const { source, conversation, message } = found;
      const chat = chats.get(conversation) ?? {
        head: { source, conversation, space: job.space },
        messages: [],
      };
      const named = message.role === 'user' || message.role === 'assistant' ? names[message.role] : undefined;
      chat.messages.push({ ...message, speaker: message.speaker ?? named ?? message.role });
      chats.set(conversation, chat);
    }
  }
  return [...chats.values()];
}

/** Archives a file's chats, or only counts what that would do. Importing a file again adds only what is new. */
export async function importChats(vault: Vault, job: ChatImport): Promise<ImportReport> {
  if (!statSync(job.file, { throwIfNoEntry: false })?.isFile())
    throw new KeepsakeError('not_found', `There is no file at ${job.file}.`);
  const counts = { conversations: 0, messages: 0, added: 0, redacted: 0, skipped_count: 0 };
  const report: ImportReport = {
    format: job.format,
    written: job.write,
    ...counts,
    first_day: null,
    last_day: null,
    skipped: [],
  };
  const chats = await gather(vault, job, report).catch((error) => {
    throw error instanceof FileFault ? new KeepsakeError('invalid', error.message) : error;
  });
  if (chats.length === 0) {
    const first = report.skipped[0]
      ? `${report.skipped[0].where}: ${report.skipped[0].reason}`
      : 'It is empty.';
    throw new KeepsakeError('invalid', `The file holds no message in ${job.format}. ${first}`);
  }
  for (const { head, messages } of chats) {
    const entries = identify(head, messages, vault.redactor);
    report.messages += entries.length;
    report.redacted += entries.filter(({ text }, index) => text !== messages[index]?.text).length;
    report.added += new Set(entries.map(({ id }) => id).filter((id) => !vault.archive.stored(id))).size;
    for (const day of entries.map(({ time }) => time.slice(0, 10))) {
      if (report.first_day === null || day < report.first_day) report.first_day = day;
      if (report.last_day === null || day > report.last_day) report.last_day = day;
    }
    if (job.write) await appendMessages(vault, { ...head, imported: true }, entries);
    job.progress.update(++report.conversations, chats.length);
  }
  return report;
}
