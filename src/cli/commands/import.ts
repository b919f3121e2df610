import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { InputOf, OutputOf } from '../../client/typed-client.js';
import { clientOf } from '../context.js';
import { counted, report } from '../output.js';
import { withProgress } from '../progress.js';

type Report = OutputOf<'import_path'>;
type Line = string | false | null;

interface ImportOptions {
  yes?: boolean;
  events?: boolean;
  space?: string;
  project: string[];
  as?: InputOf<'import_path'>['notes_as'];
  attachments: boolean;
  json?: boolean;
}

const number = (count: number): string => count.toLocaleString('en');
const size = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
const section = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];

function foundLine({ format, messages, conversations, records, kinds, first_day, last_day }: Report): string {
  const byKind = Object.entries(kinds).map(([kind, count]) => `${number(count)} ${kind}`);
  const parts = [
    (messages > 0 || records === 0) &&
      `${counted(messages, 'message')} in ${counted(conversations, 'conversation')}`,
    records > 0 && `${counted(records, 'record')} (${byKind.join(', ')})`,
    first_day && `${first_day} to ${last_day}`,
  ];
  return `${format}: ${parts.filter(Boolean).join(', ')}.`;
}

function outcomeLines(result: Report): Line[] {
  const { written, messages, added, records, records_added, files_added, file_bytes, superseded, events } =
    result;
  const parts = [
    (messages > 0 || records === 0) && counted(added, 'message'),
    records > 0 && counted(records_added, 'record'),
    files_added > 0 && `${counted(files_added, 'file')} (${size(file_bytes)})`,
  ].filter(Boolean);
  return [
    superseded > 0 &&
      `${counted(superseded, 'earlier message')} left the current branch, and will not be recalled.`,
    written
      ? `Added ${parts.join(', ')}.`
      : `Would add ${parts.join(', ')}. Nothing was written; add --yes to import.`,
    events &&
      `${written ? 'Queued' : 'Would queue'} ${counted(events.messages, 'message')} for Events (${events.writer}): about ${counted(events.calls, 'model call')} and ${counted(events.tokens, 'token')}.`,
  ];
}

function importLines(result: Report): Line[] {
  const { redacted, redactions, left_out, skipped, skipped_count, notes } = result;
  return [
    foundLine(result),
    ...section(
      `Secrets are filtered in ${counted(redacted, 'place')}:`,
      redactions.map(({ label, count, first_in }) => `${number(count)} × ${label}, first in "${first_in}"`),
    ),
    ...section(
      'Left out:',
      left_out.map(({ what, count }) => `${number(count)} × ${what}`),
    ),
    ...section(
      `Skipped ${number(skipped_count)}:`,
      skipped.map(({ where, reason }) => `${where}: ${reason}`),
    ),
    skipped_count > skipped.length && `  and ${number(skipped_count - skipped.length)} more`,
    ...section('Notes:', notes),
    ...outcomeLines(result),
  ];
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('bring in chats, a memory store, notes or an export; only a preview without --yes')
    .argument('<path>', 'a file, zip, tar or folder; its format is told from its content')
    .option('-y, --yes', 'write')
    .option('--events', 'also queue the chats for Events')
    .option('--space <name>', 'default: main')
    .option(
      '--project <dir>',
      "a project's directory, to match a store against; repeatable",
      (dir: string, dirs: string[]) => [...dirs, resolve(dir)],
      [],
    )
    .addOption(
      new Option(
        '--as <kind>',
        'what Markdown notes become (default: document); fact takes each line as one',
      ).choices(['document', 'scene', 'memory', 'diary', 'fact']),
    )
    .option('--no-attachments', 'keep only the names of images and files')
    .option('--json', 'print JSON')
    .action(async (path: string, options: ImportOptions, command: Command) => {
      const { yes: write, events, space, project: projects, as: notes_as, attachments } = options;
      const client = clientOf(command);
      const input = { path: resolve(path), write, events, space, projects, notes_as, attachments };
      report(await withProgress(client, client.call('import_path', input)), options.json, importLines);
    });

  program
    .command('export')
    .description('write the whole vault as one zip, with attachments and without secrets')
    .argument('<path>', 'the zip, or a folder for it')
    .option('-f, --force', 'replace a file that is there')
    .option('--json', 'print JSON')
    .action(async (given: string, { force, json }: { force?: boolean; json?: boolean }, command: Command) => {
      const client = clientOf(command);
      const path = resolve(given) + (/[\\/]$/.test(given) ? '/' : '');
      const result = await withProgress(client, client.call('export_path', { path, overwrite: force }));
      report(result, json, ({ records, messages, files, bytes, redacted, left_out }) => [
        ...section('Secrets were filtered from the copies of:', redacted),
        ...section(
          'Left out:',
          left_out.map((file) => `${file.path}: ${file.reason}`),
        ),
        `Wrote ${result.path} (${size(bytes)}): ${counted(records, 'record')} and ${counted(messages, 'message')} in ${counted(files, 'file')}.`,
      ]);
    });
}
