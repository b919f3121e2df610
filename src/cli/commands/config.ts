import { type Command, Option } from 'commander';
import { tryParseJson } from '../../base/json.js';
import { clientOf, readStdin } from '../context.js';
import { printJson, report, say } from '../output.js';
import { offerModel } from './about.js';
import { offerWorker } from './events.js';

interface TokenFlags {
  role: 'agent' | 'owner';
  space?: string;
  name?: string;
  readOnly?: boolean;
  list?: boolean;
  revoke?: string;
}

const CONFIG_HELP = `
Examples:
  keepsake config                              everything in force
  keepsake config names.user Mei
  keepsake config features.scene_tools true
  keepsake config embedder.key -               read the value from stdin
  keepsake config recall.max_cards --unset     back to the default`;

/** JSON for numbers, switches, lists and mappings; anything else is text as typed. */
function valueFrom(text: string): unknown {
  const value = tryParseJson(text);
  return value === undefined || value === null || (typeof value === 'number' && String(value) !== text)
    ? text
    : value;
}

export function addConfigCommands(program: Command): void {
  program
    .command('config')
    .description('read or change settings')
    .argument('[key]', 'such as recall.max_cards')
    .argument('[value]', 'the new value, or - for stdin')
    .option('--unset', 'restore the default')
    .option('--json', 'print JSON')
    .addHelpText('after', CONFIG_HELP)
    .action(
      async (
        key: string | undefined,
        value: string | undefined,
        flags: { unset?: boolean; json?: boolean },
        command: Command,
      ) => {
        const client = clientOf(command);
        const given = value === '-' ? (await readStdin()).trim() : value;
        const result =
          key !== undefined && (given !== undefined || flags.unset)
            ? await client.call('config_set', {
                key,
                value: given === undefined ? undefined : valueFrom(given),
              })
            : await client.call('config_get', { key });
        const shown = key === undefined ? result : result.value;
        if (flags.json) printJson(shown);
        else say((await import('yaml')).stringify(shown).trimEnd());
        if (given !== undefined && /^upstreams\.[^.]+(\.url)?$/.test(key ?? ''))
          await offerModel(client, key?.split('.')[1] ?? '');
        if ('offer_worker' in result && result.offer_worker) await offerWorker(client, result.offer_worker);
      },
    );

  program
    .command('token')
    .description('print a new bearer token for HTTP, MCP or a chat app')
    .addOption(new Option('--role <role>', 'what it may do').choices(['agent', 'owner']).default('agent'))
    .option('--space <name>', 'the space that it belongs to (default: main)')
    .option('--name <name>', 'to recognise it by later')
    .option('--read-only', 'it can search, read and recall, and change nothing')
    .option('--list', 'list the tokens instead')
    .option('--revoke <id>', 'end a token instead')
    .action(async ({ role, space, name, readOnly, list, revoke }: TokenFlags, command: Command) => {
      const client = clientOf(command);
      if (revoke) say(`Revoked ${(await client.call('token_revoke', { id: revoke })).id}.`);
      else if (list)
        report(await client.call('token_list', {}), false, ({ tokens }) =>
          tokens.map((token) =>
            [
              token.id,
              token.role + (token.read_only ? ' (read-only)' : ''),
              token.space ?? '*',
              token.created,
              token.name,
            ].join('  '),
          ),
        );
      else say((await client.call('token_create', { role, space, name, read_only: readOnly })).token);
    });
}
