import { Argument, type Command, InvalidArgumentError } from 'commander';
import { placesOf } from '../context.js';
import { HOST_NAMES, type HostName } from '../setup/launch.js';
import type { SetupFlags } from '../setup/run.js';

function profileName(text: string): string {
  if (/^\w[\w.-]*$/.test(text)) return text;
  throw new InvalidArgumentError('Expected a name such as web or headless.');
}

export function addSetupCommand(program: Command): void {
  program
    .command('setup')
    .description("connect an agent: shows the change to the host's configuration, then makes it")
    .addArgument(new Argument('<host>').choices(HOST_NAMES))
    .option('--space <name>', 'keep its memory apart from your chats (default: as last time, or main)')
    .option(
      '--archive',
      'recommended: capture its turns, for handoffs and decisions (dsh, claude-code and codex)',
    )
    .option('--no-archive', 'stop archiving them')
    .option('--profile <name>', 'the DSH profile', profileName, 'web')
    .option('--dry-run', 'only show the change')
    .option('--undo', 'take Keepsake out again')
    .option('-y, --yes', 'ask nothing')
    .action(async (host: HostName, flags: SetupFlags, command: Command) => {
      const { setUp } = await import('../setup/run.js');
      await setUp(host, flags, placesOf(command));
    });
}
