import { z } from 'zod';
import type { View } from '../../access/view.js';
import { digest } from '../../base/hash.js';
import { clip, oneLine } from '../../base/text.js';
import { briefView, viewBrief } from '../../operations/views.js';
import type { VaultRecord } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { builtOn } from './built-on.js';
import type { Spread } from './spread.js';

const LISTED_MESSAGES = 20;

const messageLine = z.object({ id: z.string(), speaker: z.string(), time: z.string(), text: z.string() });

export const spreadView = z.object({
  records: z.array(briefView),
  message_count: z.number(),
  messages: z.array(messageLine).describe('The first few, in a preview only'),
  attachments: z.array(z.string()),
  rebuilt: z.array(briefView).describe('Records with other sources, which are made again without it'),
  built_on: z.array(briefView).describe('Records that stay, and may repeat what is forgotten'),
  source_count: z.number(),
  sources: z.array(messageLine).describe('The first few messages behind the records, which stay'),
  stamp: z.string().describe('Differs when the removal would differ'),
});

export const viewMessages = (messages: readonly Message[]): z.input<typeof messageLine>[] =>
  messages
    .slice(0, LISTED_MESSAGES)
    .map((message) => ({ ...message.toJSON(), text: clip(oneLine(message.text), 160) }));

/** Records that are made from messages come and go by themselves, and are no reason to ask again. */
export function stampOf({ records, messages }: Spread): string {
  const own = records.filter(({ evidence, kind }) => evidence.length === 0 && kind !== 'track');
  return digest(
    [...own, ...messages]
      .map(({ id }) => id)
      .sort()
      .join(),
  );
}

/** A result may be kept for a retry, so one that follows the removal repeats nothing of what was removed. */
export async function viewSpread(
  view: View,
  spread: Spread,
  written: boolean,
): Promise<z.input<typeof spreadView>> {
  const taken = new Set([...spread.records, ...spread.messages].map(({ id }) => id));
  const dependants = (await builtOn(view.for('upkeep'), taken)).filter(
    (record) => !spread.whole || (!spread.rebuilt.includes(record) && record.kind !== 'forget_request'),
  );
  const brief = (record: VaultRecord) => ({
    ...viewBrief(record),
    ...(view.isSealed(record) && { title: '' }),
  });
  const going = (record: VaultRecord) => ({ ...brief(record), ...(written && { title: '', path: '' }) });
  return {
    records: spread.records.map(going),
    message_count: spread.messages.length,
    messages: written ? [] : viewMessages(spread.messages),
    attachments: spread.attachments,
    rebuilt: spread.rebuilt.map(going),
    built_on: [...new Set([...spread.left, ...dependants])].map(brief),
    source_count: spread.sources.length,
    sources: viewMessages(spread.sources).map((source) => (written ? { ...source, text: '' } : source)),
    stamp: stampOf(spread),
  };
}
