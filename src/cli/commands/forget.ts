import type { Command } from 'commander';
import type { OutputOf } from '../../client/typed-client.js';
import { confirm, hasTerminal } from '../ask.js';
import { counted, report } from '../output.js';
import { callFor, type Lines } from '../subcommand.js';

interface ForgetFlags {
  conversation?: string;
  withSources?: boolean;
  purge?: boolean;
  restore?: string;
  yes?: boolean;
  json?: boolean;
}

type Result = OutputOf<'forget'>;

const recordLine = ({ kind, title, id }: Result['records'][number]): string =>
  `  ${kind} ${title && `"${title}" `}(${id})`;

function messageLines(messages: Result['messages'], count: number): Lines {
  return [
    ...messages.map(({ speaker, text, id }) => `  ${speaker}: ${text && `${text} `}(${id})`),
    messages.length > 0 && count > messages.length && `  and ${count - messages.length} more`,
  ];
}

const isEmpty = ({ records, message_count }: Result): boolean => records.length + message_count === 0;

function resultLines(result: Result, purge: boolean | undefined): Lines {
  const { records, message_count, attachments, rebuilt, built_on, source_count, written, still_held_by } =
    result;
  const amounts = [
    counted(records.length, 'record'),
    counted(message_count, 'message'),
    counted(attachments.length, 'attachment'),
  ].filter((amount) => !amount.startsWith('0 '));
  return [
    isEmpty(result)
      ? !purge && 'Nothing matches.'
      : `${written ? 'Forgot' : 'Would forget'} ${amounts.join(', ')}:`,
    ...records.map(recordLine),
    ...messageLines(result.messages, message_count),
    rebuilt.length > 0 && 'These have other sources too, and are made again without it:',
    ...rebuilt.map(recordLine),
    built_on.length > 0 &&
      'These were built on that and may repeat it. They stay unless you forget them too:',
    ...built_on.map(recordLine),
    source_count > 0 && 'These messages are its sources, and stay. --with-sources takes them too:',
    ...messageLines(result.sources, source_count),
    ...(purge ? result.warnings : [!isEmpty(result) && result.notice]),
    written && purge && 'History is purged.',
    still_held_by.length > 0 &&
      `These git branches, tags or stashes of yours still hold the old history: ${still_held_by.join(', ')}. Delete them, and run "git gc --prune=now".`,
  ];
}

/** What was set aside on request, for `keepsake review` too. */
export function requestLines({ requests }: OutputOf<'forget_request_list'>): Lines {
  return [
    ...requests.flatMap(({ id, records, messages, message_count }) => [
      `Asked to forget (${id}):`,
      ...records.map(recordLine),
      ...messageLines(messages, message_count),
    ]),
    requests.length > 0 &&
      'Remove one with "keepsake forget ID", or bring it back with "keepsake forget --restore ID".',
  ];
}

async function forget(identifiers: string[], flags: ForgetFlags, command: Command): Promise<void> {
  const { conversation, withSources, purge, restore, yes, json } = flags;
  if (restore !== undefined)
    return report(await callFor(command, 'forget_request_restore', { id: restore }), json, () => [
      'It is in use again.',
    ]);
  if (identifiers.length === 0 && conversation === undefined && !purge)
    command.error('error: name a record, a message or a conversation, or give some words');
  const input = { identifiers, conversation, or_words: true, with_sources: withSources, purge };
  const result = await callFor(command, 'forget', { ...input, write: yes });
  report(result, json, () => resultLines(result, purge));
  if (isEmpty(result) && !purge) process.exitCode = 1;
  else if (yes || json) return;
  else if (
    !hasTerminal() ||
    !(await confirm(purge ? 'Forget it, and purge history?' : 'Forget it for good?'))
  )
    console.log('Nothing was removed; add --yes to forget.');
  else {
    const done = await callFor(command, 'forget', { ...input, write: true, stamp: result.stamp });
    report(done, false, () => resultLines({ ...done, warnings: [] }, purge));
  }
}

export function addForgetCommand(program: Command): void {
  program
    .command('forget')
    .description(
      'remove records, messages, a conversation or whatever has some words, for good; shows it first',
    )
    .argument(
      '[what...]',
      "ids or paths of records, ids of messages, a conversation's name or title, or words",
    )
    .option('--conversation <name>', 'a whole conversation')
    .option('--with-sources', 'also the messages behind it, and whatever else was made from them')
    .option('--purge', 'also take all that is forgotten out of git history and the remote')
    .option('--restore <id>', 'bring back what was set aside on request')
    .option('--space <name>', 'look in one space')
    .option('-y, --yes', 'remove without asking')
    .option('--json', 'print JSON')
    .action(forget);
}
