import { KeepsakeError } from '../base/errors.js';
import { SETTINGS_PATH } from '../vault/layout.js';
import { settingsSchema } from '../vault/settings/schema.js';
import { readSettings } from '../vault/settings/settings-file.js';
import type { Git } from './git/git.js';
import { readBlobs } from './git/objects.js';

export const MANIFEST_PATH = 'manifest.age';

/** What a host puts into a repository that it has just made. */
const STARTER_FILE = /^((README|LICEN[CS]E|COPYING|UNLICENSE)([._-][\w.-]+)?|\.gitignore|\.gitattributes)$/i;

/** `fresh` is empty, or holds only a host's starter files. */
export type RemoteContent = 'fresh' | 'vault' | 'encrypted' | 'other';

export const NO_VAULT =
  'The remote has commits and is no Keepsake vault, so your memories would be published into it. Use an empty, private repository. If this one is meant, give its address again with --force.';

export const keyNeeded = (): KeepsakeError =>
  new KeepsakeError(
    'locked',
    'The remote is encrypted, and this machine does not have its key. Get it with "keepsake sync --show-key" on a machine that does. Then give the remote\'s address here again, as in "keepsake sync --remote URL", and enter the key, or put it in KEEPSAKE_SYNC_KEY.',
  );

export const marksCarrier = (settings: Buffer): boolean =>
  readSettings(settings, settingsSchema).settings?.extensions.includes('encrypted') ?? false;

/** What the remote holds, judged by `branch` if it has that one, and otherwise by all of them. */
export async function contentOf(
  git: Git,
  branches: ReadonlyMap<string, string>,
  branch?: string,
): Promise<RemoteContent> {
  const settings = await readBlobs(
    git,
    [...branches.values()].map((tip) => `${tip}:${SETTINGS_PATH}`),
  );
  if ([...settings.values()].some(marksCarrier)) return 'encrypted';
  const own = branches.get(branch ?? '');
  if (own ? settings.has(`${own}:${SETTINGS_PATH}`) : settings.size > 0) return 'vault';
  for (const tip of new Set(branches.values())) {
    const names = (await git.text(['ls-tree', '-z', '--name-only', tip])).split('\0').filter(Boolean);
    if (names.includes(MANIFEST_PATH)) return 'encrypted';
    if (!names.every((name) => STARTER_FILE.test(name))) return 'other';
  }
  return 'fresh';
}
