import type { Command } from 'commander';
import { runHook } from '../hook/run.js';

/** Declared for its help: bin/keepsake.js runs a hook without loading this. */
export function addHookCommand(program: Command): void {
  program
    .command('hook')
    .description('answer a Claude Code or Codex hook, whose payload comes on stdin')
    .argument('<event>', 'session-start, prompt or stop')
    .option('--space <name>', 'the space that the agent works in (default: $KEEPSAKE_SPACE, or main)')
    .option('--archive', 'at stop, archive the turn and update the handoff')
    .option('--env <NAME=VALUE>', 'set a variable, such as KEEPSAKE_HOME (repeatable)')
    .action(() => runHook(process.argv.slice(2)));
}
