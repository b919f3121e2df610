// The carrier is the branch that an encrypted remote has in place of the vault. docs/encryption.md has its format.
import { z } from 'zod';
import { KeepsakeError } from '../../base/errors.js';
import { digest } from '../../base/hash.js';
import { tryParseJson } from '../../base/json.js';
import { dataFile } from '../../vault/data-file.js';
import { SETTINGS_PATH } from '../../vault/layout.js';
import { differences, type Entries, entryFor, readBlobs, writeCommits } from '../git/objects.js';
import type { Repository } from '../git/repository.js';
import { MANIFEST_PATH } from '../remote-content.js';
import type { SyncKey } from './key.js';

/** Hosts refuse large files, so a large bundle is stored in parts. */
const PART_BYTES = 32 << 20;

const wording = dataFile('sync.yaml', z.object({ carrier_settings: z.string(), recovery: z.string() }));

const manifestSchema = z.object({
  /** Rises with every push, so that a remote that was rolled back shows. */
  sequence: z.number(),
  head: z.string(),
  /** A hash of `parts`, so that none can be left out, swapped or added. */
  bundles: z.string(),
});

export interface Carrier {
  commit: string;
  sequence: number;
  /** The vault's commit that its bundles add up to. */
  head: string;
  /** The object id of each file under `bundles/`, by its path. */
  parts: Record<string, string>;
}

export const damaged = (): KeepsakeError =>
  new KeepsakeError(
    'unavailable',
    'The encrypted remote is damaged, or was changed by someone who lacks the key. Nothing was changed here. Empty it, and set it again from a machine that has everything.',
  );

const listHash = (parts: Carrier['parts']): string =>
  digest(JSON.stringify(Object.entries(parts).sort()), 32);

export const sequenceOf = (path: string): number => Number(path.split('/')[1]);

/** Checks that the commit is a whole carrier made with this key. */
export async function readCarrier(repository: Repository, key: SyncKey, commit: string): Promise<Carrier> {
  const files = new Map(
    (await differences(repository, undefined, commit)).map(({ path, after }) => [path, after?.oid ?? '']),
  );
  const [sealed] = (await readBlobs(repository.git, [`${commit}:${MANIFEST_PATH}`])).values();
  if (!sealed) throw damaged();
  const opened = await key.decrypt(sealed);
  if (!opened)
    throw new KeepsakeError(
      'locked',
      'This key does not open the remote: it is the wrong key, or the remote is damaged or forged. Nothing was changed. "keepsake sync --show-key" prints the right one, on a machine that syncs.',
    );
  const manifest = manifestSchema.safeParse(tryParseJson(opened.toString())).data;
  const parts = Object.fromEntries([...files].filter(([path]) => path.startsWith('bundles/')));
  if (manifest?.bundles !== listHash(parts)) throw damaged();
  return { commit, sequence: manifest.sequence, head: manifest.head, parts };
}

export async function readBundle(
  { git }: Repository,
  key: SyncKey,
  { parts }: Carrier,
  sequence: number,
): Promise<Buffer> {
  const own = Object.entries(parts).filter(([path]) => sequenceOf(path) === sequence);
  const blobs = await readBlobs(
    git,
    own.sort().map(([, oid]) => oid),
  );
  const bundle = await key.decrypt(Buffer.concat([...blobs.values()]));
  if (!bundle) throw damaged();
  return bundle;
}

/** Tells the remote nothing of who made it. */
function writeAnonymously(
  repository: Repository,
  parent: string | undefined,
  entries: Entries,
): Promise<string> {
  const { carrier_settings, recovery } = wording();
  entries.set(SETTINGS_PATH, entryFor(repository, Buffer.from(carrier_settings)));
  entries.set('RECOVERY.md', entryFor(repository, Buffer.from(recovery)));
  entries.set('.gitattributes', entryFor(repository, Buffer.from('*.age binary\n')));
  return writeCommits(repository, parent, [{ message: 'Update', entries, anonymous: true }]);
}

/** A commit with nothing but the settings that make every release of Keepsake keep plain text off its branch. */
export const writeGuard = (repository: Repository): Promise<string> =>
  writeAnonymously(repository, undefined, new Map());

export interface Addition {
  parent: string | undefined;
  /** The parent's. */
  parts: Carrier['parts'];
  /** The new bundle takes the place of those from this one on. */
  replacesFrom: number;
  sequence: number;
  head: string;
  bundle: Buffer;
}

export async function writeCarrier(
  repository: Repository,
  key: SyncKey,
  addition: Addition,
): Promise<Carrier> {
  const { parent, sequence, head } = addition;
  const [entries, parts]: [Entries, Carrier['parts']] = [new Map(), {}];
  for (const [path, oid] of Object.entries(addition.parts))
    if (sequenceOf(path) < addition.replacesFrom) parts[path] = oid;
    else entries.set(path, null);
  const sealed = await key.encrypt(addition.bundle);
  const padded = (number: number, digits: number): string => String(number).padStart(digits, '0');
  for (let at = 0; at < sealed.length; at += PART_BYTES) {
    const path = `bundles/${padded(sequence, 9)}/${padded(at / PART_BYTES, 3)}.age`;
    const entry = entryFor(repository, sealed.subarray(at, at + PART_BYTES));
    entries.set(path, entry);
    parts[path] = entry.oid;
  }
  const manifest = JSON.stringify({ sequence, head, bundles: listHash(parts) });
  entries.set(MANIFEST_PATH, entryFor(repository, await key.encrypt(Buffer.from(manifest))));
  return { commit: await writeAnonymously(repository, parent, entries), sequence, head, parts };
}
