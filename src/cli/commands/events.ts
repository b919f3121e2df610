import { createInterface } from 'node:readline/promises';
import { type Command, Option } from 'commander';
import type { Client, OutputOf } from '../../client/typed-client.js';
import { clientOf, wholeNumber } from '../context.js';
import { counted, say } from '../output.js';
import { callFor, type Lines, nextPage, show, subcommand } from '../subcommand.js';

const WORKER = 'The worker is the one machine that writes Events and calls chat models.';

const cost = ({ calls, tokens }: { calls: number; tokens: number }): string =>
  calls === 0
    ? 'no model is called'
    : `about ${counted(calls, 'model call')} and ${counted(tokens, 'token')}`;

/** On a terminal, asks whether this machine is to be the worker. Elsewhere, says how it can be. */
export async function offerWorker(client: Client, device: string): Promise<void> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    console.error(`${WORKER} To make it this one, run: keepsake events worker`);
    return;
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal
    .question(`${WORKER} Make it this one? [Y/n] `)
    .finally(() => terminal.close());
  if (/^(y|是|$)/i.test(answer.trim())) await client.call('config_set', { key: 'worker', value: device });
}

function statusLines(status: OutputOf<'events_status'>, detailed: boolean): Lines {
  const { stages, device, worker, budget, counts, conversations } = status;
  return [
    `Router ${stages.router}, Curator ${stages.curator}, Writer ${stages.writer}.`,
    `This is device ${device}. ${worker ? `The worker is ${worker === device ? 'this one' : worker}` : 'No worker is named'}.`,
    budget.used > 0 &&
      `Today's tokens: ${budget.used.toLocaleString('en')} of ${budget.limit.toLocaleString('en')}.`,
    `Conversations: ${Object.entries(counts)
      .map(([state, count]) => `${count} ${state}`)
      .join(', ')}.`,
    ...conversations.flatMap((one) => [
      `\n${one.state.padEnd(10)} ${one.conversation} (${one.source})${one.title ? `  ${one.title}` : ''}`,
      `           ${one.why}${one.until ? ` Until ${one.until}.` : ''}`,
      `           ${one.bound} bound, ${one.skipped} skipped, ${one.unsettled} unsettled; ${counted(one.events.length, 'Event')}.`,
      ...(detailed ? one.events : []).map(({ id, title, status, unverified, protected: kept }) => {
        const notes = [
          status !== 'active' && status,
          kept,
          unverified.length > 0 && `unverified: ${unverified.join(', ')}`,
        ];
        return `           ${title}  (${[id, ...notes].filter(Boolean).join('; ')})`;
      }),
    ]),
  ];
}

function runLines(counts: OutputOf<'events_run'>): Lines {
  const {
    created,
    extended,
    merged,
    rewritten,
    superseded,
    bound,
    skipped,
    deferred,
    flagged,
    tagged,
    failed,
  } = counts;
  const some = (amounts: Record<string, number>): string =>
    Object.entries(amounts)
      .flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []))
      .join(', ');
  const [events, messages] = [
    some({ created, extended, merged, rewritten, superseded, flagged }),
    some({ bound, skipped, deferred }),
  ];
  return [
    events !== '' && `Events: ${events}.`,
    messages !== '' && `Messages: ${messages}.`,
    tagged > 0 && `Tagged ${counted(tagged, 'record')}.`,
    failed > 0 && `${counted(failed, 'step')} failed. "keepsake events" says why.`,
    events + messages === '' &&
      failed === 0 &&
      'No Event could be written. "keepsake events" says what is waiting, and why.',
  ];
}

export function addEventCommands(program: Command): void {
  const events = program
    .command('events')
    .description('see and steer how chats are summarised as memories (Events)');
  subcommand(events, 'status [conversation]', 'say what each conversation is waiting for', true)
    .addOption(
      new Option('--state <state>', 'only these').choices(['waiting', 'paused', 'protected', 'done']),
    )
    .option('--limit <n>', 'at most this many', wholeNumber, 20)
    .option('--offset <n>', 'skip this many', wholeNumber, 0)
    .action((conversation: string | undefined, { state, limit, offset }, command: Command) =>
      show(command, 'events_status', { conversation, state, limit, offset }, (status) => {
        const counts = Object.entries(status.counts).filter(([name]) => (state ?? name) === name);
        const more = offset + limit < counts.reduce((sum, [, count]) => sum + count, 0);
        return [...statusLines(status, conversation !== undefined), nextPage(more ? offset + limit : null)];
      }),
    );
  subcommand(events, 'run', 'write Events now, without waiting for five exchanges or the night')
    .option('--recent', 'also take what was said in the last minutes')
    .action(({ recent }, command: Command) =>
      show(command, 'events_run', { include_recent: recent }, runLines),
    );
  subcommand(
    events,
    'release [conversation]',
    'make Events of imported chats; only an estimate without --yes',
  )
    .option('--source <name>', 'only what came from this app or format')
    .option('-y, --yes', 'queue it')
    .action((conversation: string | undefined, { source, yes }, command: Command) =>
      show(command, 'events_release', { conversation, source, confirm: yes }, (estimate) =>
        estimate.messages === 0
          ? ['No imported history is waiting.']
          : [
              `${counted(estimate.messages, 'message')} in ${counted(estimate.conversations, 'conversation')}, for ${estimate.writer}: ${cost(estimate)}.`,
              estimate.days > 1 && `The daily budget spreads that over ${estimate.days} days.`,
              yes ? 'Queued. "keepsake events run" writes the Events now.' : 'Nothing was queued; add --yes.',
            ],
      ),
    );
  subcommand(events, 'retry [conversation]', 'resume what is paused, and run')
    .option('--take-over', 'also do the work of a machine that is gone')
    .action(async (conversation: string | undefined, { takeOver }, command: Command) => {
      await callFor(command, 'events_retry', { conversation, take_over: takeOver });
      await show(command, 'events_run', {}, runLines);
    });
  subcommand(
    events,
    'rewrite [ids...]',
    'have a model rewrite extractive Events; only an estimate without --yes',
  )
    .option('-y, --yes', 'queue them')
    .action((ids: string[], { yes }, command: Command) =>
      show(command, 'events_rewrite', { ids: ids.length > 0 ? ids : undefined, confirm: yes }, (estimate) => [
        `${counted(estimate.events, 'Event')}: ${cost(estimate)}.`,
        estimate.protected > 0 && `${counted(estimate.protected, 'protected Event')} will stay as written.`,
        yes ? 'Queued. "keepsake events run" rewrites them now.' : 'Nothing was queued; add --yes.',
      ]),
    );
  subcommand(events, 'tag', 'have a model tag old Scenes and Events too; only an estimate without --yes')
    .option('-y, --yes', 'tag them')
    .action(({ yes }, command: Command) =>
      show(command, 'events_tag', { confirm: yes }, (estimate) => [
        `${counted(estimate.records, 'record')}: ${cost(estimate)}.`,
        yes ? `Tagged ${estimate.tagged}.` : 'Nothing was tagged; add --yes.',
      ]),
    );
  events
    .command('worker')
    .description('make this machine the one that writes Events and calls chat models')
    .action(async (_flags, command: Command) => {
      const client = clientOf(command);
      const { device } = await client.call('events_status', { conversations: [] });
      await client.call('config_set', { key: 'worker', value: device });
      say(`The worker is now this machine, ${device}.`);
    });
}
