import type { Command } from 'commander';
import { clientOf } from '../context.js';
import { report } from '../output.js';
import { textFrom } from '../subcommand.js';

export function addFilterCommand(program: Command): void {
  program
    .command('filter')
    .description('keep a word, name or number out of the vault; with no word, list them')
    .argument('[word...]', 'taken as it is written, or - for stdin')
    .option('--remove', 'stop filtering it')
    .option('--json', 'print JSON')
    .action(async (given: string[], flags: { remove?: boolean; json?: boolean }, command: Command) => {
      const client = clientOf(command);
      const result =
        given.length === 0 && !flags.remove
          ? await client.call('filter_list', {})
          : await client.call(flags.remove ? 'filter_remove' : 'filter_add', { word: await textFrom(given) });
      report(result, flags.json, ({ words, unknown }) => [
        words.length > 0 ? 'Filtered on this machine:' : 'This machine filters no words of your own.',
        ...words.map((word) => `  ${word}`),
        unknown.length > 0 && `Only another machine has these, so add them here too: ${unknown.join(', ')}`,
      ]);
    });
}
