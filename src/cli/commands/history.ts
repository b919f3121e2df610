import type { Command } from 'commander';
import { clientOf, wholeNumber } from '../context.js';
import { report } from '../output.js';

interface HistoryFlags {
  diff?: string | true;
  show?: string;
  restore?: string;
  limit?: number;
  json?: boolean;
}

async function history(
  identifier: string | undefined,
  { diff, show, restore, limit, json }: HistoryFlags,
  command: Command,
): Promise<void> {
  const client = clientOf(command);
  if (!(diff ?? show ?? restore))
    return report(await client.call('history', { identifier, limit }), json, ({ versions }) => [
      versions.length === 0 && 'Nothing has been committed yet.',
      ...versions.map(({ commit, time, change, path, subject }) =>
        [
          commit.slice(0, 8),
          time.slice(0, 16).replace('T', ' '),
          ...(change ? [change.padEnd(7), path] : [subject]),
        ].join('  '),
      ),
    ]);
  if (identifier === undefined) return command.error('error: name a record');
  if (restore)
    return report(await client.call('history_restore', { identifier, commit: restore }), json, ({ path }) => [
      `Restored ${path}`,
    ]);
  const version = await client.call('history_diff', {
    identifier,
    commit: diff === true ? undefined : (diff ?? show),
  });
  report(version, json, () => [show ? version.text.trimEnd() : version.diff || 'The text did not change.']);
}

export function addHistoryCommand(program: Command): void {
  program
    .command('history')
    .description("list a record's versions, compare them or restore one")
    .argument('[identifier]', 'an id or a path, also of a removed record (default: the latest commits)')
    .option('--diff [commit]', 'what a version changed (default: the latest)')
    .option('--show <commit>', 'a version, whole')
    .option('--restore <commit>', 'make a version the present one')
    .option('--limit <n>', 'at most this many', wholeNumber)
    .option('--json', 'print JSON')
    .action(history);
}
