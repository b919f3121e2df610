import type { Command } from 'commander';
import { clientOf } from '../context.js';
import { counted, report } from '../output.js';

interface ForgetFlags {
  conversation?: string;
  space?: string;
  yes?: boolean;
  json?: boolean;
}

async function forget(
  identifiers: string[],
  { conversation, space, yes, json }: ForgetFlags,
  command: Command,
): Promise<void> {
  if (identifiers.length === 0 && conversation === undefined)
    command.error('error: name a record, a message or a conversation');
  const result = await clientOf(command).call('forget', { identifiers, conversation, space, write: yes });
  const { records, message_count, messages, attachments, built_on, notice } = result;
  const line = ({ kind, title, id }: (typeof records)[number]): string =>
    `  ${kind} ${title && `"${title}" `}(${id})`;
  const amounts = [
    counted(records.length, 'record'),
    counted(message_count, 'message'),
    counted(attachments.length, 'attachment'),
  ];
  report(result, json, () => [
    `${yes ? 'Forgot' : 'Would forget'} ${amounts.filter((amount) => !amount.startsWith('0 ')).join(', ') || 'nothing'}:`,
    ...records.map(line),
    ...messages.map(({ speaker, text, id }) => `  ${speaker}: ${text} (${id})`),
    messages.length > 0 && message_count > messages.length && `  and ${message_count - messages.length} more`,
    built_on.length > 0 &&
      'These were built on that and may repeat it. They stay unless you forget them too:',
    ...built_on.map(line),
    notice,
    !yes && 'Nothing was removed; add --yes to forget.',
  ]);
}

export function addForgetCommand(program: Command): void {
  program
    .command('forget')
    .description('remove records, messages or a conversation for good; only a preview without --yes')
    .argument('[identifiers...]', 'ids or paths of records, ids of messages, or names of conversations')
    .option('--conversation <name>', 'a whole conversation')
    .option('--space <name>', 'look in one space')
    .option('-y, --yes', 'remove')
    .option('--json', 'print JSON')
    .action(forget);
}
