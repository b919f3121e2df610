import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { KeepsakeError } from '../../base/errors.js';
import type { LocalClient } from '../../client/connect.js';
import type { OutputOf } from '../../client/typed-client.js';
import { ask, confirm, hasTerminal } from '../ask.js';
import { clientOf, readStdin } from '../context.js';
import { counted, report, say } from '../output.js';
import { withProgress } from '../progress.js';

interface SyncFlags {
  remote?: string;
  encrypt?: boolean;
  force?: boolean;
  yes?: boolean;
  removeRemote?: boolean;
  showKey?: boolean;
  redact?: string;
  allow?: string;
  allowDeletions?: boolean;
  json?: boolean;
}

interface ConflictFlags {
  keep?: 'original' | 'conflict';
  text?: string;
  json?: boolean;
}

/** The daemon runs in another directory, so a path is made absolute. An address stays as it is. */
export const gitAddress = (given: string): string =>
  /^\.\.?[\\/]/.test(given) || existsSync(given) ? resolve(given) : given;

export const heldBackLines = (status: OutputOf<'sync_status'> | undefined): string[] =>
  (status?.held_back ?? []).map(({ path, message }) => `Held back: ${path}: ${message}`);

export function syncLines(status: OutputOf<'sync_status'>): string[] {
  const { summary, remote, encrypted, last_success, last_error } = status;
  const at = (time: string): string => time.slice(0, 19).replace('T', ' ');
  return [
    summary,
    ...(status.warning ? [`Warning: ${status.warning}`] : []),
    ...(remote
      ? [
          `Remote: ${remote}${encrypted ? ' (encrypted)' : ''}`,
          `Last success: ${last_success ? at(last_success) : 'never'}`,
        ]
      : []),
    ...(last_error ? [`Last error, ${at(last_error.time)}: ${last_error.message}`] : []),
    ...heldBackLines(status),
  ];
}

export const askForKey = async (): Promise<string | undefined> =>
  hasTerminal() ? ask('The remote is encrypted. Its key: ') : undefined;

async function setRemote(
  client: LocalClient,
  url: string,
  { encrypt, force, yes, json }: SyncFlags,
): Promise<void> {
  const wish = { url, encrypt, force, replace: yes, key: process.env.KEEPSAKE_SYNC_KEY || undefined };
  const { notice, exposed, key } = await client.call('sync_remote', wish).catch(async (error) => {
    const code = error instanceof KeepsakeError && hasTerminal() ? error.code : undefined;
    const key = code === 'locked' && !wish.key && (await askForKey());
    if (key) return client.call('sync_remote', { ...wish, key });
    const { exposed } =
      code === 'conflict' ? await client.call('sync_remote', { ...wish, preview: true }) : {};
    if (!exposed || !(await confirm(`${exposed}\nReplace it?`))) throw error;
    return { ...(await client.call('sync_remote', { ...wish, replace: true })), exposed: undefined };
  });
  const lines = [exposed, notice, key && `\n  ${key}\n\n"keepsake sync --show-key" prints it again.`];
  (json ? console.error : console.log)(lines.filter(Boolean).join('\n'));
}

async function sync(flags: SyncFlags, command: Command): Promise<void> {
  const { remote, redact, allow, allowDeletions, json } = flags;
  if (remote === undefined && (flags.encrypt !== undefined || flags.force))
    command.error('error: --encrypt, --no-encrypt and --force go with --remote URL');
  const client = clientOf(command);
  if (flags.showKey) return say((await client.call('sync_key', {})).key);
  if (flags.removeRemote) return report(await client.call('sync_remote_remove', {}), json, syncLines);
  if (redact !== undefined) await client.call('sync_release', { path: redact, action: 'redact' });
  if (allow !== undefined) await client.call('sync_release', { path: allow, action: 'allow' });
  if (remote !== undefined) await setRemote(client, gitAddress(remote), flags);
  report(
    await withProgress(client, client.call('sync', { allow_deletions: allowDeletions })),
    json,
    (result) => [
      result.committed > 0 && `Committed ${counted(result.committed, 'file')}.`,
      result.pulled > 0 && `Pulled ${counted(result.pulled, 'file')}.`,
      result.pushed && 'Pushed.',
      ...syncLines(result),
      result.conflicts > 0 && `${counted(result.conflicts, 'conflict')} to settle: run "keepsake conflicts".`,
    ],
  );
}

async function conflicts(
  identifier: string | undefined,
  { keep, text, json }: ConflictFlags,
  command: Command,
): Promise<void> {
  const client = clientOf(command);
  if (keep !== undefined || text !== undefined) {
    if (identifier === undefined) return command.error('error: name the conflict file to settle');
    const content = text === '-' ? await readStdin() : text;
    return report(await client.call('conflict_resolve', { identifier, keep, content }), json, ({ path }) => [
      `Settled: ${path}`,
    ]);
  }
  const listed = (await client.call('conflict_list', {})).conflicts.filter(({ id, path }) =>
    [undefined, id, path].includes(identifier),
  );
  report({ conflicts: listed }, json, () => [
    ...listed.map(
      ({ id, original, conflict, diff }) =>
        `${id}\n- original: ${original.path}\n+ conflict: ${conflict.path}\n${diff}\n`,
    ),
    listed.length > 0
      ? 'Settle one with: keepsake conflicts ID --keep original, --keep conflict or --text TEXT'
      : 'There are no conflicts.',
  ]);
}

export function addSyncCommands(program: Command): void {
  program
    .command('sync')
    .description('commit, pull, merge and push once')
    .option('--remote <url>', 'first set the git remote, which should be private')
    .option('--encrypt', 'with --remote: let the remote read nothing; later remotes are encrypted too')
    .option('--no-encrypt', 'with --remote: go back to plain text')
    .option('-y, --yes', 'with --encrypt: replace the plain history that the remote holds')
    .option('--force', 'with --remote: use it although it holds something other than a vault')
    .addOption(new Option('--show-key', "only print the encrypted remote's key").conflicts('remote'))
    .addOption(new Option('--remove-remote', 'stop using the remote').conflicts(['remote', 'showKey']))
    .option('--redact <path>', 'first filter the secret out of a file that is held back')
    .option('--allow <path>', 'first declare what such a file holds to be no secret')
    .option('--allow-deletions', 'also commit the removal of nearly every file')
    .option('--json', 'print JSON')
    .action(sync);

  program
    .command('conflicts')
    .description('show edits that clashed between machines, or settle one')
    .argument('[identifier]', 'a conflict file')
    .addOption(
      new Option('--keep <side>', 'the version that stays')
        .choices(['original', 'conflict'])
        .conflicts('text'),
    )
    .option('--text <text>', 'edited text to keep instead, or - for stdin')
    .option('--json', 'print JSON')
    .action(conflicts);

  program
    .command('merge-driver', { hidden: true })
    .arguments('<base> <ours> <theirs> <path>')
    .action(async (base: string, ours: string, theirs: string, path: string) => {
      const { runMergeDriver } = await import('../../sync/merge/driver.js');
      await runMergeDriver(base, ours, theirs, path);
    });
}
