import { createHash } from 'node:crypto';
import { forEachPaced } from '../../base/pacing.js';
import { EXTENSIONS } from '../../vault/settings/schema.js';
import type { Git } from './git.js';
import type { Repository } from './repository.js';

const FILE_MODE = '100644';

/** A file in a tree. `bytes` are given while git does not have them yet. */
export interface Entry {
  mode: string;
  oid: string;
  bytes?: Buffer | undefined;
}

/** `null` removes a path. */
export type Entries = Map<string, Entry | null>;

export interface Difference {
  path: string;
  before: Entry | null;
  after: Entry | null;
}

export interface NewCommit {
  message: string;
  entries: Entries;
  /** A second parent. */
  merges?: string;
  /** It names neither the person nor the device. */
  anonymous?: boolean;
}

/** Not a link or a submodule. */
export const isFile = (entry: Entry | null | undefined): boolean => !entry || entry.mode.startsWith('100');

export function entryFor({ hash }: Repository, bytes: Buffer, mode = FILE_MODE): Entry {
  return { mode, bytes, oid: createHash(hash).update(`blob ${bytes.length}\0`).update(bytes).digest('hex') };
}

export const entryOf = (mode = '', oid = ''): Entry | null => (/^0*$/.test(mode) ? null : { mode, oid });

/** Reads git's `--raw -z` output. */
export function parseDifferences(raw: string): Difference[] {
  return [...raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)/g)].map(
    ([, oldMode, newMode, oldOid, newOid, path = '']) => ({
      path,
      before: entryOf(oldMode, oldOid),
      after: entryOf(newMode, newOid),
    }),
  );
}

/** With no `from`, every file of `to` is new. */
export async function differences(
  repository: Repository,
  from: string | undefined,
  to: string,
): Promise<Difference[]> {
  const emptyTree = createHash(repository.hash).update('tree 0\0').digest('hex');
  return parseDifferences(
    await repository.git.text(['diff-tree', '-r', '-z', '--no-renames', from ?? emptyTree, to]),
  );
}

/** The contents of blobs, by the names asked for: an object id, or `commit:path`. A missing one is left out. */
export const readBlobs = (git: Git, names: Iterable<string>): Promise<Map<string, Buffer>> =>
  readObjects(git, names, 'blob');

export async function readObjects(
  git: Git,
  names: Iterable<string>,
  wanted: 'blob' | 'commit',
): Promise<Map<string, Buffer>> {
  const asked = [...new Set(names)].filter((name) => !/[\r\n]/.test(name));
  const blobs = new Map<string, Buffer>();
  if (asked.length === 0) return blobs;
  const output = await git.bytes(['cat-file', '--batch'], { input: `${asked.join('\n')}\n` });
  let at = 0;
  for (const name of asked) {
    const start = output.indexOf('\n', at) + 1;
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(output.toString('utf8', at, start)) ?? [];
    at = size === undefined ? start : start + Number(size) + 1;
    if (type === wanted) blobs.set(name, output.subarray(start, at - 1));
  }
  return blobs;
}

const quoted = (path: string): string => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;

export type Part = string | Buffer;

export const data = (bytes: Buffer): Part[] => [`data ${bytes.length}\n`, bytes, '\n'];

/** The end of a commit in a fast-import stream. Removals come first: a file may take the name of a folder. */
export function* changeLines(entries: Entries): Generator<Part> {
  for (const [path, entry] of entries) if (!entry) yield `D ${quoted(path)}\n`;
  for (const [path, entry] of entries) {
    if (entry) yield `M ${entry.mode} ${entry.bytes ? 'inline' : entry.oid} ${quoted(path)}\n`;
    if (entry?.bytes) yield* data(entry.bytes);
  }
  yield '\n';
}

export async function fastImport(git: Git, parts: Iterable<Part>): Promise<string> {
  const chunks: Buffer[] = [];
  await forEachPaced(parts, (part) => void chunks.push(typeof part === 'string' ? Buffer.from(part) : part));
  return git.text(['fast-import', '--quiet', '--done'], {
    input: Buffer.concat([...chunks, Buffer.from('done\n')]),
  });
}

/** Hands the entries' bytes to git, and lets go of them. */
export async function storeBlobs(git: Git, entries: readonly Entry[]): Promise<void> {
  await fastImport(
    git,
    entries.flatMap(({ bytes }) => (bytes ? ['blob\n', ...data(bytes)] : [])),
  );
  for (const entry of entries) entry.bytes = undefined;
}

/**
 * Writes a chain of commits and returns the last. No branch moves. They hold exactly the bytes given, so
 * nothing that was saved after a check for secrets can slip in, and no identity, hook or signing key is needed.
 */
export function writeCommits(
  repository: Repository,
  parent: string | undefined,
  commits: readonly NewCommit[],
): Promise<string> {
  const { git, device, clock } = repository;
  const time = `${Math.floor(clock.now() / 1000)} +0000`;
  const trailers = `\nKeepsake-Device: ${device}\nKeepsake-Knows: ${EXTENSIONS.join(' ')}\n`;
  function* stream(): Generator<Part> {
    for (const [index, { message, entries, merges, anonymous }] of commits.entries()) {
      const author = anonymous ? 'Keepsake <keepsake@keepsake.invalid>' : repository.author;
      yield `commit refs/keepsake/next\nmark :${index + 1}\ncommitter ${author} ${time}\n`;
      yield* data(Buffer.from(`${message}\n${anonymous ? '' : trailers}`));
      if (index === 0 && parent) yield `from ${parent}\n`;
      if (merges) yield `merge ${merges}\n`;
      yield* changeLines(entries);
    }
    yield `get-mark :${commits.length}\nreset refs/keepsake/next\n\n`;
  }
  return fastImport(git, stream());
}

export async function mergeBase(git: Git, a: string, b: string): Promise<string | undefined> {
  return a === b ? a : git.ask(['merge-base', a, b]);
}
