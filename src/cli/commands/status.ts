import type { Command } from 'commander';
import type { DaemonAddress } from '../../base/daemon-address.js';
import type { OutputOf } from '../../client/typed-client.js';
import { clientOf } from '../context.js';
import { counted, report } from '../output.js';
import { describeActivity, withProgress } from '../progress.js';
import { heldBackLines, syncLines } from './sync.js';

const totals = ({ records, messages }: OutputOf<'vault_status'>): string =>
  `${counted(records, 'record')}, ${counted(messages, 'message')}`;

function statusLines(status: OutputOf<'vault_status'> & { owner: DaemonAddress }): string[] {
  const { owner: daemon, models, problems, conflicts } = status;
  const rows: [string, string[]][] = [
    ['Vault', [`${status.vault}`, totals(status)]],
    ['Owner', [`${daemon.url} (${daemon.mode}, process ${daemon.pid}, version ${daemon.version})`]],
    ['Home', [daemon.home]],
    ['Variables', Object.entries(daemon.variables).map(([name, value]) => `${name}=${value}`)],
    ['Embedder', [models.embedder ?? 'none']],
    ['Reranker', [models.reranker ?? 'none']],
    [
      'Sync',
      status.sync && status.sync.state !== 'local' && status.sync.state !== 'no_git'
        ? syncLines(status.sync)
        : heldBackLines(status.sync),
    ],
    ['Working', status.activities.map(describeActivity)],
    ['Missing', status.missing],
    ['Conflicts', conflicts.map(({ path }) => path)],
    ['Problems', problems.map(({ path, message }) => `${path}: ${message}`)],
  ];
  return rows.flatMap(([label, values]) =>
    values.map((value, index) => (index === 0 ? label : '').padEnd(11) + value),
  );
}

export function addStatusCommands(program: Command): void {
  program
    .command('status')
    .description('show counts, models, and files with problems')
    .option('--wait', 'first rescan, and finish loading models and embedding')
    .option('--json', 'print JSON')
    .action(async ({ wait, json }: { wait?: boolean; json?: boolean }, command: Command) => {
      const client = clientOf(command);
      const status = await withProgress(client, client.call('vault_status', { wait }));
      report({ ...status, owner: await client.owner() }, json, statusLines);
    });

  program
    .command('reindex')
    .description('read the files and build the index again')
    .option('--vectors', 'also embed everything again')
    .option('--json', 'print JSON')
    .action(async ({ vectors, json }: { vectors?: boolean; json?: boolean }, command: Command) => {
      const client = clientOf(command);
      report(await withProgress(client, client.call('reindex', { vectors })), json, (status) => [
        `Indexed ${totals(status)}.`,
      ]);
    });
}
