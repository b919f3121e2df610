import type { Command } from 'commander';
import { tryParseJson } from '../../base/json.js';
import { clientOf, readStdin } from '../context.js';
import { printJson, say } from '../output.js';
import { withProgress } from '../progress.js';

async function listOperations(): Promise<void> {
  const { OPERATION_GROUPS } = await import('../../features/registry.js');
  for (const [group, operations] of Object.entries(OPERATION_GROUPS)) {
    say(`${group}:`);
    for (const { name, description } of operations) say(`  ${name.padEnd(24)}${description.split('. ')[0]}`);
  }
}

export function addCallCommand(program: Command): void {
  program
    .command('call')
    .description('run any operation as the owner and print its JSON')
    .argument('[operation]', 'leave it out to list them')
    .argument('[json]', 'the input, or - for stdin', '{}')
    .addHelpText(
      'after',
      `\nExample:\n  keepsake call read_memory '{"identifier": "scene_demo", "with_evidence": true}'`,
    )
    .action(async (name: string | undefined, json: string, _flags: object, command: Command) => {
      if (name === undefined) return listOperations();
      const input = tryParseJson(json === '-' ? await readStdin() : json);
      if (input === undefined) command.error('error: the input is not valid JSON');
      const client = clientOf(command);
      printJson(await withProgress(client, client.callByName(name, input)));
    });
}
