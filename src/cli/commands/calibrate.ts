import type { Command } from 'commander';
import { clientOf } from '../context.js';
import { counted, report } from '../output.js';
import { withProgress } from '../progress.js';

export function addCalibrateCommand(program: Command): void {
  program
    .command('calibrate')
    .description('tune recall to your models and your feedback; only a preview without --yes')
    .option('-y, --yes', 'save them')
    .option('--json', 'print JSON')
    .action(async ({ yes, json }: { yes?: boolean; json?: boolean }, command: Command) => {
      const client = clientOf(command);
      report(
        await withProgress(client, client.call('calibrate', { write: yes })),
        json,
        ({ embedder, reranker, marks, thresholds }) => [
          `Embedder: ${embedder ?? 'none'}\nReranker: ${reranker ?? 'none'}\nBuilt-in examples, and ${counted(marks, 'mark')} of yours:`,
          ...thresholds.map(
            ({ setting, current, fitted, pairs, errors_now, errors_fitted }) =>
              `  ${setting.padEnd(17)} ${current.toFixed(2)} → ${fitted.toFixed(2)}   wrong: ${errors_now} → ${errors_fitted} of ${pairs}`,
          ),
          yes ? 'Saved in keepsake.yaml.' : 'Nothing was changed; add --yes to save.',
        ],
      );
    });
}
