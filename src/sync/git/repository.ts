import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Clock } from '../../base/clock.js';
import { KeepsakeError } from '../../base/errors.js';
import { readIfPresent } from '../../base/files.js';
import { COMMAND_FILE } from '../../base/places.js';
import { SETTINGS_PATH } from '../../vault/layout.js';
import { templateFile } from '../../vault/template.js';
import type { Git } from './git.js';

/** The vault's own repository, as it was configured when it was opened. */
export interface Repository {
  git: Git;
  /** Its `.git`. */
  folder: string;
  /** Where its refs and configuration are, which differs in a linked worktree. */
  common: string;
  config: Map<string, string>;
  hash: 'sha1' | 'sha256';
  /** `Name <address>`: the person's, if git knows them. */
  author: string;
  device: string;
  clock: Clock;
}

const ATTRIBUTES = `*.md merge=keepsake\n*.markdown merge=keepsake\n/${SETTINGS_PATH} merge=keepsake\n/forgotten/*.txt merge=keepsake\n`;

export const hasRepository = (root: string): boolean => existsSync(join(root, '.git'));

/** Found without asking git, which would settle for a repository further up. */
export function gitFolderOf(root: string): string {
  const folder = join(root, '.git');
  if (!statSync(folder, { throwIfNoEntry: false })?.isFile()) return folder;
  return resolve(
    root,
    readFileSync(folder, 'utf8')
      .replace(/^gitdir:/, '')
      .trim(),
  );
}

/** Should Keepsake be moved or removed, git falls back to its own merge rather than dropping a side. */
function driverCommand(): string {
  const word = (path: string): string => `'${path.replaceAll("'", "'\\''").replaceAll('%', '%%')}'`;
  return `${word(process.execPath)} ${word(COMMAND_FILE)} merge-driver -- %O %A %B %P || git merge-file -L ours -L base -L theirs %A %O %B`;
}

function addLines(file: string, wanted: string): void {
  const present = readIfPresent(file)?.toString() ?? '';
  const known = new Set(present.split(/\r?\n/));
  const missing = wanted.split('\n').filter((line) => /^[^#]/.test(line) && !known.has(line));
  if (missing.length === 0) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${present.replace(/(?<=[^\n])$/, '\n')}${missing.join('\n')}\n`);
}

/** What each clone needs for itself. An adopted folder keeps its own `.gitignore`, so the template's rules go here too. */
async function equip({ git, common, config }: Repository): Promise<void> {
  addLines(join(common, 'info', 'exclude'), String(templateFile('gitignore')));
  if (config.get('merge.keepsake.driver') !== driverCommand())
    await git.text(['config', 'merge.keepsake.driver', driverCommand()]);
  addLines(join(common, 'info', 'attributes'), ATTRIBUTES);
}

async function createRepository(git: Git): Promise<void> {
  await git.text(['init', '--initial-branch=main']);
  await git.text(['config', 'keepsake.created', 'true']);
}

/** The repository in the vault's root. Changes nothing. */
export async function readRepository(git: Git, device: string, clock: Clock): Promise<Repository> {
  const folder = gitFolderOf(git.root);
  if (!existsSync(join(folder, 'HEAD')))
    throw new KeepsakeError(
      'unavailable',
      `${folder} is not a git repository. Mend it, or move it away to begin a new history.`,
    );
  const listed = (await git.text(['config', '--list', '-z'])).split('\0');
  const config = new Map(
    listed.map((item) => [item.split('\n', 1)[0] ?? '', item.slice(item.indexOf('\n') + 1)]),
  );
  const part = (key: string): string | undefined =>
    config
      .get(key)
      ?.replace(/[<>\n]/g, '')
      .trim();
  return {
    git,
    folder,
    common: resolve(folder, readIfPresent(join(folder, 'commondir'))?.toString().trim() ?? '.'),
    config,
    hash: config.get('extensions.objectformat') === 'sha256' ? 'sha256' : 'sha1',
    author: `${part('user.name') || 'Keepsake'} <${part('user.email') || `${device}@keepsake.invalid`}>`,
    device,
    clock,
  };
}

/** Makes the repository if there is none, and gives it what Keepsake needs. */
export async function openRepository(git: Git, device: string, clock: Clock): Promise<Repository> {
  if (!hasRepository(git.root)) await createRepository(git);
  const repository = await readRepository(git, device, clock);
  await equip(repository);
  return repository;
}
