import { createInterface } from 'node:readline/promises';
import type { Command } from 'commander';
import { messageOf } from '../../base/errors.js';
import type { Profile } from '../../vault/create-vault.js';
import { adopt } from '../adoption.js';
import { placesOf } from '../context.js';
import { say } from '../output.js';
import { askForKey, gitAddress } from './sync.js';

const QUESTIONS: [Exclude<keyof Profile, 'recall'>, string][] = [
  ['user', 'Your name'],
  ['assistant', "Your assistant's name"],
  ['language', 'Language (en or zh)'],
  ['timeZone', 'Time zone'],
];

/** Asks only for what no flag gave. */
async function interview(given: Profile, defaults: Profile): Promise<Profile> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const profile = { ...given };
  try {
    for (const [key, question] of QUESTIONS)
      profile[key] ??=
        (await terminal.question(`${question}${defaults[key] ? ` [${defaults[key]}]` : ''}: `)).trim() ||
        undefined;
  } finally {
    terminal.close();
  }
  return profile;
}

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('create a vault, or adopt a folder of notes without touching them')
    .option('--from <url>', 'clone your vault from its git remote')
    .option('--force', 'with --from: use a remote that holds something other than a vault')
    .option('--user <name>', 'your name')
    .option('--assistant <name>', "your assistant's name")
    .option('--language <en|zh>', 'the language of what Keepsake writes')
    .option('--time-zone <zone>', "such as Asia/Shanghai (default: this machine's)")
    .option(
      '--recall <folder>',
      'a folder of your notes for automatic recall (repeatable)',
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .action(
      async ({ from, force, ...given }: Profile & { from?: string; force?: boolean }, command: Command) => {
        const { createVault, isVault, systemProfile } = await import('../../vault/create-vault.js');
        const { cloneVault, ensureRepository } = await import('../../sync/clone.js');
        const places = placesOf(command);
        const { vault } = places;
        const key = async () => process.env.KEEPSAKE_SYNC_KEY || askForKey();
        if (from !== undefined) await cloneVault(places, process.env, gitAddress(from), { force, key });
        if (from !== undefined && isVault(vault))
          return say(`Your vault is ready in ${vault}\nIt syncs by itself whenever Keepsake runs.`);
        if (isVault(vault))
          return say(`${vault} is a vault already. Change its settings with "keepsake config".`);
        given.recall = await adopt(vault, given.recall);
        await createVault(
          vault,
          process.stdin.isTTY && process.stderr.isTTY ? await interview(given, systemProfile()) : given,
        );
        await ensureRepository(places, process.env).catch((error) =>
          console.error(`warning: There is no history yet. ${messageOf(error)}`),
        );
        const size = await (await import('../../sync/size.js')).sizeNotice(vault);
        if (size) say(`${size} That commit is made in the background, from your next command on.`);
        say(`Your vault is ready in ${vault}\nTry: keepsake remember "something worth keeping"`);
      },
    );
}
