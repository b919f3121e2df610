import { resolve } from 'node:path';
import type { Command } from 'commander';
import { clientOf } from '../context.js';
import { counted, report } from '../output.js';
import { withProgress } from '../progress.js';

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('archive the chats in a file; only a preview without --yes')
    .argument('<path>', 'chat JSONL, one message a line')
    .option('-y, --yes', 'write')
    .option('--space <name>', 'default: main')
    .option('--json', 'print JSON')
    .action(
      async (
        path: string,
        { yes, space, json }: { yes?: boolean; space?: string; json?: boolean },
        command: Command,
      ) => {
        const client = clientOf(command);
        const result = await withProgress(
          client,
          client.call('import_path', { path: resolve(path), write: yes, space }),
        );
        report(
          result,
          json,
          ({
            format,
            messages,
            conversations,
            added,
            redacted,
            skipped,
            skipped_count,
            first_day,
            last_day,
          }) => [
            `${format}: ${counted(messages, 'message')} in ${counted(conversations, 'conversation')}, ${first_day} to ${last_day}.`,
            redacted > 0 && `Secrets are filtered in ${counted(redacted, 'message')}.`,
            skipped_count > 0 && `Skipped ${skipped_count}:`,
            ...skipped.map(({ where, reason }) => `  ${where}: ${reason}`),
            yes
              ? `Added ${counted(added, 'message')}.`
              : `Would add ${counted(added, 'message')}. Nothing was written; add --yes to import.`,
          ],
        );
      },
    );
}
