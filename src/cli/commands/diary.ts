import type { Command } from 'commander';
import { wholeNumber } from '../context.js';
import { nextPage, show, subcommand, textFrom } from '../subcommand.js';

interface EntryFlags {
  title?: string;
  date?: string;
  unlock?: string;
}

interface ListFlags {
  date?: string;
  limit: number;
  offset?: number;
  deleted?: boolean;
}

async function write(words: string[], { title, date, unlock }: EntryFlags, command: Command): Promise<void> {
  const entry = { content: await textFrom(words), title, date, unlock_at: unlock };
  await show(command, 'write_diary', entry, ({ id, path, sealed, unlock_at }) => [
    `${sealed ? `Sealed until ${unlock_at}` : 'Written'} in ${path} (${id})`,
    !sealed && unlock_at && `It is not sealed, because ${unlock_at} has passed.`,
  ]);
}

function list(words: string[], { date, limit, offset, deleted }: ListFlags, command: Command): Promise<void> {
  const search = { query: words.join(' '), date, limit, offset, deleted };
  return show(command, 'read_diary', search, ({ entries = [], next_offset }) => [
    entries.length === 0 && 'No diary entry found.',
    ...entries.map(({ id, date, title, excerpt }) => `${date ?? 'undated'}  ${title}  (${id})\n  ${excerpt}`),
    nextPage(next_offset),
  ]);
}

function read(diary_id: string, _flags: object, command: Command): Promise<void> {
  return show(command, 'read_diary', { diary_id }, ({ title, date, author, path, body, comments = [] }) => [
    title,
    [date, author, path].filter(Boolean).join(' · '),
    `\n${body}`,
    ...comments.map(
      ({ author, time, text }) =>
        `\n${[author ?? 'Comment', time?.slice(0, 10)].filter(Boolean).join(', ')}: ${text}`,
    ),
  ]);
}

async function revise(
  diary_id: string,
  words: string[],
  { title, date }: EntryFlags,
  command: Command,
): Promise<void> {
  const content = words.length > 0 ? await textFrom(words) : undefined;
  await show(command, 'revise_diary', { diary_id, content, title, date }, ({ path }) => [`Revised ${path}`]);
}

async function comment(diary_id: string, words: string[], _flags: object, command: Command): Promise<void> {
  await show(command, 'comment_diary', { diary_id, content: await textFrom(words) }, ({ path }) => [
    `Commented in ${path}`,
  ]);
}

export function addDiaryCommands(program: Command): void {
  const diary = program.command('diary').description('write, read and seal diary entries');
  subcommand(diary, 'list [words...]', 'list entries, newest first, or search them', true)
    .option('--date <date>', 'a day, a month, a year, or FROM..TO')
    .option('--limit <n>', 'at most this many', wholeNumber, 20)
    .option('--offset <n>', 'skip this many', wholeNumber)
    .option('--deleted', 'list the deleted ones')
    .action(list);
  subcommand(
    diary,
    'write <text...>',
    "write an entry; - reads stdin, which keeps it out of the shell's history",
  )
    .option('--title <title>', 'default: its first words')
    .option('--date <date>', 'default: today')
    .option('--unlock <date>', 'seal it until this day or time')
    .action(write);
  subcommand(diary, 'read <id>', 'read an entry with its comments').action(read);
  subcommand(diary, 'revise <id> [text...]', 'replace its text, title or date')
    .option('--title <title>')
    .option('--date <date>')
    .action(revise);
  subcommand(diary, 'comment <id> <text...>', 'add a comment').action(comment);
  subcommand(diary, 'delete <id>', 'delete an entry, keeping its file').action(
    (diary_id: string, _flags, command: Command) =>
      show(command, 'delete_diary', { diary_id }, ({ id }) => [
        `Deleted. To undo: keepsake diary restore ${id}`,
      ]),
  );
  subcommand(diary, 'restore <id>', 'bring back a deleted entry').action(
    (diary_id: string, _flags, command: Command) =>
      show(command, 'restore_diary', { diary_id }, ({ path }) => [`Restored ${path}`]),
  );
  subcommand(diary, 'sealed', 'list when the entries in the darkroom open').action(
    (_flags, command: Command) =>
      show(command, 'darkroom_list', {}, ({ entries }) => [
        entries.length === 0 && 'The darkroom is empty.',
        ...entries.map(
          ({ id, unlock_at, sealed }) =>
            `Opens ${unlock_at}  (${id}${sealed ? '' : ', hidden but unsealed'})`,
        ),
      ]),
  );
}
