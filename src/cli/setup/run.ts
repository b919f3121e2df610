import spawn from 'cross-spawn';
import { isMissing, KeepsakeError } from '../../base/errors.js';
import { COMMAND_FILE, type Places } from '../../base/places.js';
import { ask, hasTerminal } from '../ask.js';
import { say } from '../output.js';
import {
  applyChanges,
  describeChange,
  type Manifest,
  manifestFile,
  planChanges,
  readManifest,
} from './changes.js';
import { hostNamed } from './hosts.js';
import { CAPTURING_HOSTS, type HostName, type Launch, shellWord } from './launch.js';

export interface SetupFlags {
  space?: string;
  archive?: boolean;
  profile: string;
  undo?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

const CAPTURE =
  'Capture archives your prompts and the replies in the vault, so that each session begins where the last one ended, and knows what you decided. No tool output, file contents or secrets are kept.';

async function wantsCapture(flags: SetupFlags, earlier: Manifest | undefined): Promise<boolean> {
  if (flags.archive !== undefined || !hasTerminal() || flags.yes)
    return flags.archive ?? earlier?.archive ?? false;
  const answer = await ask(`${CAPTURE}\nCapture sessions (recommended)? [Y/n] `);
  if (answer === undefined) throw new KeepsakeError('invalid', 'Nothing was changed.');
  return /^(y|yes|)$/i.test(answer);
}

async function chooseLaunch(
  name: HostName,
  places: Places,
  flags: SetupFlags,
  earlier: Manifest | undefined,
): Promise<Launch> {
  const { spaceName } = await import('../../access/caller.js');
  const usual = earlier?.space ?? 'main';
  const question = `In "main" it shares what your chats remember; any other name, such as "work", keeps it apart.\nSpace [${usual}]: `;
  const answer = flags.space ?? (hasTerminal() && !flags.yes ? await ask(question) : '');
  if (answer === undefined) throw new KeepsakeError('invalid', 'Nothing was changed.');
  const space = spaceName(answer || usual);
  if (space === 'all')
    throw new KeepsakeError('invalid', 'space: "all" marks what every space shares. Choose another name.');
  const { KEEPSAKE_MODELS, KEEPSAKE_MODEL_DIR } = process.env;
  return {
    node: process.execPath,
    command: COMMAND_FILE,
    vault: places.vault,
    home: places.home,
    variables: {
      ...(KEEPSAKE_MODELS && { KEEPSAKE_MODELS }),
      ...(KEEPSAKE_MODEL_DIR && { KEEPSAKE_MODEL_DIR: places.models }),
    },
    space,
    archive: CAPTURING_HOSTS.includes(name) && (await wantsCapture(flags, earlier)),
  };
}

/** Whether the program was there to be run. */
function runHostCommand([program = '', ...args]: string[]): boolean {
  const { error, status } = spawn.sync(program, args, { stdio: ['ignore', 2, 2] });
  if (isMissing(error)) return false;
  if (status === 0) return true;
  throw new KeepsakeError('unavailable', `${program} failed, so its configuration was left as it was.`);
}

export async function setUp(name: HostName, flags: SetupFlags, places: Places): Promise<void> {
  const { files, commands, next } = hostNamed(name, process.env, flags.profile);
  const file = manifestFile(places.home, files);
  const earlier = readManifest(file);
  const launch = flags.undo ? undefined : await chooseLaunch(name, places, flags, earlier);
  const differing = planChanges(files, launch, earlier).filter(({ before, after }) => before !== after);
  const command = launch ? commands?.add : differing.length > 0 ? commands?.remove : undefined;
  const line = command?.map(shellWord).join(' ');
  if (differing.length === 0 && !command)
    return say(launch ? `${name} is set up already.` : `${name} has nothing of Keepsake's.`);
  for (const change of differing) say(describeChange(change));
  if (line) say(`To run: ${line}\n`);
  const declined = async (): Promise<boolean> => !/^(y|yes|)$/i.test((await ask('Go ahead? [Y/n] ')) ?? 'n');
  if (flags.dryRun || (hasTerminal() && !flags.yes && (await declined()))) return say('Nothing was changed.');

  const ran = !command || runHostCommand(command);
  // Planned again, since the host or its command may have written meanwhile.
  await applyChanges(planChanges(files, launch, earlier), file, launch);
  if (!ran) say(`${command?.[0]} is not on the PATH, so one step is left for you: ${line}`);
  if (!launch) return say(`Keepsake is taken out of ${name}. Your vault is as it was.`);
  const again = `keepsake setup ${name}${commands ? ` --profile ${flags.profile}` : ''}`;
  say(`${name} uses the space "${launch.space}". ${next}`);
  if (CAPTURING_HOSTS.includes(name) && !launch.archive && flags.archive === undefined)
    say(`Recommended: ${again} --archive\n${CAPTURE}`);
  if (launch.space === 'main')
    say(`To keep its memory apart from your chats: keepsake setup ${name} --space work`);
  say(`To undo: ${again} --undo`);
}
