import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import type { Command } from 'commander';
import { KeepsakeError } from '../../base/errors.js';
import { clientOf, readStdin } from '../context.js';
import { say } from '../output.js';

/** Whether a person sits at this machine's own screen. */
function atDesktop(): boolean {
  const { SSH_CONNECTION, CI, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  const screen = process.platform !== 'linux' || DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME;
  return Boolean(screen) && !SSH_CONNECTION && !CI;
}

/** Does nothing away from a desktop. The caller prints a link in any case. */
export async function openBrowser(url: string): Promise<void> {
  if (!atDesktop()) return;
  const { default: open } = await import('open');
  const failed = (): void => console.error('No browser could be started. Open the link yourself.');
  await open(url).then((child) => child.on('error', failed), failed);
}

async function askPassword(): Promise<string> {
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: unseen, terminal: true });
  terminal.on('SIGINT', () => process.exit(1));
  const answers: string[] = [];
  process.stderr.write('New password: ');
  for await (const line of terminal) {
    if (answers.push(line) === 2) break;
    process.stderr.write('\nOnce more: ');
  }
  terminal.close();
  process.stderr.write('\n');
  if (answers[0] !== undefined && answers[0] === answers[1]) return answers[0];
  throw new KeepsakeError('invalid', 'The two differ. Nothing was changed.');
}

export function addOpenCommands(program: Command): void {
  program
    .command('open')
    .description('open the web app, signed in')
    .option('--print', 'only print the one-time link')
    .action(async ({ print }: { print?: boolean }, command: Command) => {
      const client = clientOf(command);
      const { path, public_link } = await client.call('sign_in_link', {});
      const link = public_link ?? (await client.owner()).url + path;
      say(link);
      if (!print) await openBrowser(link);
    });

  program
    .command('password')
    .description("set the web app's password, which serving to other machines needs")
    .argument('[password]', 'default: asked for, or read from stdin')
    .option('--remove', 'sign in by link alone again')
    .action(async (given: string | undefined, { remove }: { remove?: boolean }, command: Command) => {
      const read = async (): Promise<string> =>
        process.stdin.isTTY ? askPassword() : (await readStdin()).replace(/[\r\n]+$/, '');
      const typed = given === '-' ? undefined : given;
      await clientOf(command).call(
        'password_set',
        remove ? { remove } : { password: typed ?? (await read()) },
      );
      say(`The password is ${remove ? 'removed' : 'set'}. Every browser has been signed out.`);
    });
}
