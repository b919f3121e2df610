import type { Command } from 'commander';
import { logFile } from '../../base/daemon-address.js';
import { messageOf } from '../../base/errors.js';
import { clientOf } from '../context.js';
import { checkDaemon } from '../doctor/daemon.js';
import type { Finding } from '../doctor/finding.js';
import { checkFolder, checkGit, checkNode } from '../doctor/machine.js';
import { report } from '../output.js';
import { withProgress } from '../progress.js';

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description(
      'check Node, git, the vault, models, upstreams, the remote and hosts, and name the fix for each fault',
    )
    .option('--json', 'print JSON')
    .action(async ({ json }: { json?: boolean }, command: Command) => {
      const client = clientOf(command);
      const folder = checkFolder(client.places);
      const unreachable = (error: unknown): Finding[] => [
        {
          check: 'vault',
          state: 'fault',
          message: messageOf(error),
          fix: `If that names no cause, read ${logFile(client.places)}.`,
        },
      ];
      const findings = [
        checkNode(),
        checkGit(),
        ...(folder ? [folder] : await withProgress(client, checkDaemon(client)).catch(unreachable)),
        ...(await import('../doctor/hosts.js')).checkHosts(client.places),
      ];
      const ok = findings.every(({ state }) => state !== 'fault');
      report({ ok, findings }, json, () =>
        findings.flatMap(({ check, state, message, fix }) => [
          `${state.padEnd(6)}${check.padEnd(10)}${message}`,
          fix && `${''.padEnd(16)}Fix: ${fix}`,
        ]),
      );
      if (!ok) process.exitCode = 1;
    });
}
