import { z } from 'zod';
import { findMessage, findRecord, lookUp } from '../../access/find.js';
import { KeepsakeError } from '../../base/errors.js';
import { clip, oneLine } from '../../base/text.js';
import { identifier } from '../../operations/arguments.js';
import { type Call, defineOperation } from '../../operations/operation.js';
import { briefView, viewBrief } from '../../operations/views.js';
import type { VaultRecord } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { builtOn } from './built-on.js';
import { removalOf } from './forgetting.js';

const LISTED_MESSAGES = 20;
const HISTORY_NOTICE =
  'Git history still holds the text if it was ever committed: here, on the remote and on your other machines. "Purging history" in docs/sync.md has the steps to remove it there.';

/** Superseded messages too. A transcript's path stands for its whole conversation. */
function conversationNamed({ view }: Call, name: string): Message[] | undefined {
  const named = view
    .conversations()
    .filter(
      ({ head, files }) =>
        [head.conversation, `${head.source}:${head.conversation}`].includes(name) ||
        files.some(({ path }) => path === name),
    );
  if (named.length <= 1) return named[0]?.files.flatMap(({ messages }) => messages);
  const choices = named
    .map(({ head }) => `${head.source}:${head.conversation} (space ${head.space})`)
    .join(', ');
  throw new KeepsakeError(
    'invalid',
    `Several conversations are called "${name}". Name one with its source or space: ${choices}.`,
  );
}

const forget = defineOperation({
  name: 'forget',
  description:
    'Remove records, messages or a conversation for good, with their vectors, traces and cached injections, and keep a re-import from restoring them. Without write, only report what would go.',
  role: 'owner',
  effect: 'changes',
  uses: ['forgetting'],
  input: z.object({
    identifiers: z.array(identifier).max(10_000).default([]).describe('Records, messages or conversations'),
    conversation: identifier.optional(),
    write: z.boolean().default(false),
  }),
  output: z.object({
    written: z.boolean(),
    records: z.array(briefView),
    message_count: z.number(),
    messages: z
      .array(z.object({ id: z.string(), speaker: z.string(), time: z.string(), text: z.string() }))
      .describe('The first few, in a preview only'),
    attachments: z.array(z.string()),
    built_on: z.array(briefView).describe('Records that stay, and may repeat what is forgotten'),
    notice: z.string(),
  }),
  async run({ identifiers, conversation, write }, call) {
    const { view } = call;
    const whole = view.for('upkeep');
    if (identifiers.length === 0 && conversation === undefined)
      throw new KeepsakeError('invalid', 'Give identifiers of records or messages, or a conversation.');
    await view.vault.reader.scan();
    const [records, messages]: [VaultRecord[], Message[][]] = [[], []];
    for (const name of identifiers) {
      const record = lookUp(whole, name);
      const found = record
        ? []
        : view.storedMessage(name)
          ? [findMessage(view, name)]
          : conversationNamed(call, name);
      if (record || !found) records.push(record ?? findRecord(view, name));
      else messages.push(found);
    }
    const chat = conversation === undefined ? [] : conversationNamed(call, conversation);
    if (!chat) throw new KeepsakeError('not_found', `There is no conversation "${conversation}".`);
    const removal = removalOf(whole, records, [...messages.flat(), ...chat]);
    const dependants = await builtOn(
      whole,
      new Set([...removal.records, ...removal.messages].map(({ id }) => id)),
    );
    if (write) await call.forgetting.forget(removal);
    const brief = (record: VaultRecord) => ({
      ...viewBrief(record),
      ...(view.isSealed(record) && { title: '' }),
    });
    return {
      written: write,
      // A result may be kept as a receipt, so one that follows the removal repeats nothing of what was removed.
      records: removal.records.map((record) =>
        write ? { ...brief(record), title: '', path: '' } : brief(record),
      ),
      message_count: removal.messages.length,
      messages: removal.messages
        .slice(0, write ? 0 : LISTED_MESSAGES)
        .map((message) => ({ ...message, text: clip(oneLine(message.text), 160) })),
      attachments: removal.attachments,
      built_on: dependants.map(brief),
      notice: HISTORY_NOTICE,
    };
  },
});

export const forgetOperations = [forget];
