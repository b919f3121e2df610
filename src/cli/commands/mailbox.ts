import { type Command, Option } from 'commander';
import { wholeNumber } from '../context.js';
import { briefLine, nextPage, show, subcommand, textFrom } from '../subcommand.js';

const DECISIONS = [
  ['approve', 'approved', 'let an agent make a Scene of an Event'],
  ['remove', 'removed', 'take an Event out of the mailbox; it stays a memory'],
] as const;

export function addMailboxCommands(program: Command): void {
  const mailbox = program
    .command('mailbox')
    .description('review Events, and keep the ones you choose as Scenes');
  subcommand(mailbox, 'list', 'list Events, newest first', true)
    .addOption(
      new Option('--status <status>')
        .choices(['pending', 'approved', 'removed', 'promoted'])
        .default('pending'),
    )
    .option('--limit <n>', 'at most this many', wholeNumber, 20)
    .option('--offset <n>', 'skip this many', wholeNumber, 0)
    .action(({ status, limit, offset }, command: Command) =>
      show(command, 'list_event_mailbox', { status, limit, offset }, ({ items, total }) => [
        total === 0 && `No Event is ${status}.`,
        ...items.map(briefLine),
        nextPage(offset + limit < total ? offset + limit : null),
      ]),
    );
  for (const [name, status, description] of DECISIONS)
    subcommand(mailbox, `${name} <event>`, description).action((event_id: string, _flags, command: Command) =>
      show(command, 'review_event_mailbox', { event_id, status }, ({ id }) => [`${id} is ${status}.`]),
    );
  subcommand(
    mailbox,
    'promote <event> [text...]',
    "make a Scene of an Event, in your words or the Event's own",
  )
    .option('--title <title>')
    .option('--cues <cues>', 'phrases that should bring it back, with commas between')
    .action(async (candidate_id: string, words: string[], { title, cues }, command: Command) => {
      const body = words.length > 0 ? await textFrom(words) : undefined;
      await show(command, 'promote_event_to_scene', { candidate_id, title, body, cues }, ({ id, path }) => [
        `${id}  ${path}`,
      ]);
    });
}
