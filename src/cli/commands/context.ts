import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { OutputOf } from '../../client/typed-client.js';
import { clientOf } from '../context.js';
import { counted, report } from '../output.js';

interface Flags {
  cwd?: string;
  branch?: string;
  space?: string;
  health?: boolean;
  json?: boolean;
}

function healthLines(health: OutputOf<'memory_health'>): (string | false)[] {
  const { tracks, summary_coverage, last_seven_days, duplicates, stale, snapshot, scores, longest } = health;
  return [
    `Entries:     ${tracks.map(({ name, entries }) => `${name} ${entries}`).join(', ')}`,
    `Summaries:   ${summary_coverage.with_summary} of ${summary_coverage.entries}`,
    `Last 7 days: ${last_seven_days.map(({ entries }) => entries).join(' ')}`,
    `Snapshot:    ${snapshot.bytes} of ${counted(snapshot.limit, 'byte')}`,
    `To tidy:     ${counted(duplicates.count, 'duplicate')}, ${stale.count} stale`,
    duplicates.count + stale.count > 0 && '             Preview with: keepsake call memory_maintenance',
    `\nOverall score: ${health.overall ?? 'nothing to measure yet'}`,
    ...Object.entries(scores).map(
      ([name, { score, good, of }]) =>
        `  ${name.padEnd(11)}${score === null ? '-' : `${score}  (${good} of ${of})`}`,
    ),
    longest.length > 0 && '\nLongest:',
    ...longest.map(({ id, title, bytes }) => `  ${title}  (${counted(bytes, 'byte')}, ${id})`),
  ];
}

export function addContextCommand(program: Command): void {
  program
    .command('context')
    .description('see what an agent is told when it starts in this folder')
    .option('--cwd <dir>', 'in another folder')
    .option('--branch <name>', 'on another branch')
    .option('--health', "measure the agents' memory instead")
    .option('--space <name>', 'work in one space')
    .option('--json', 'print JSON')
    .action(async ({ cwd = '.', branch, space, health, json }: Flags, command: Command) => {
      const [client, place] = [clientOf(command), { cwd: resolve(cwd), branch, space }];
      if (health) report(await client.call('memory_health', place), json, healthLines);
      else report(await client.call('memory_context', place), json, ({ text }) => [text]);
    });
}
