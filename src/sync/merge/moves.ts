import { posix } from 'node:path';
import { digest } from '../../base/hash.js';
import { forEachPaced } from '../../base/pacing.js';
import { decodeText, withUnixLineEnds } from '../../vault/encoding.js';
import { placementOf } from '../../vault/layout.js';
import type { Files } from './conflict-file.js';
import { declaredId, idOf } from './identity.js';
import { sentencesOf } from './text.js';
import { unlessFaulty } from './yaml.js';

/** Files as one side left them: `null` for a removed one. A path that is absent is unchanged. */
export type Changes = Map<string, Buffer | null>;

/** The share of their sentences that two files with no id must have in common to be one file, renamed. */
const LIKENESS = 0.5;
const MAX_COMPARISONS = 250_000;

function sentenceSet(bytes: Buffer): Set<string> {
  const text = unlessFaulty(() => withUnixLineEnds(decodeText(bytes).text)) ?? '';
  return new Set(sentencesOf(text).filter((sentence) => /[\p{L}\p{N}]/u.test(sentence)));
}

function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const sentence of a) if (b.has(sentence)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}

/**
 * Where each changed file of the base went: by id, else by path, else by equal bytes, name or like content.
 * A file that is gone maps to `undefined`. `added` are the side's files that came from nowhere.
 */
export async function followMoves(
  base: Files,
  changes: Changes,
): Promise<{ moves: Map<string, string | undefined>; added: Files }> {
  const [lost, added]: [Files, Files] = [new Map(), new Map()];
  const moves = new Map<string, string | undefined>();
  for (const path of [...changes.keys()].sort()) {
    const [old, bytes] = [base.get(path), changes.get(path)];
    if (old) lost.set(path, old);
    if (bytes) added.set(path, bytes);
  }
  const settle = (from: string, to: string): void => {
    moves.set(from, to);
    lost.delete(from);
    added.delete(to);
  };
  const pairBy = async (key: (path: string, bytes: Buffer) => string | undefined): Promise<void> => {
    if (lost.size === 0) return;
    const arrivals = new Map<string | undefined, string>();
    await forEachPaced(added, ([path, bytes]) => {
      const name = key(path, bytes);
      if (name !== undefined && !arrivals.has(name)) arrivals.set(name, path);
    });
    await forEachPaced(lost, ([path, bytes]) => {
      const to = arrivals.get(key(path, bytes));
      if (to !== undefined && added.has(to)) settle(path, to);
    });
  };
  const isNameless = ([path, bytes]: [string, Buffer]): boolean =>
    placementOf(path) !== undefined && declaredId(path, bytes) === undefined;
  await pairBy((path, bytes) => (base.has(path) ? `${idOf(path, bytes)}/${path}` : undefined));
  await pairBy(idOf);
  await pairBy((path) => path);
  await pairBy((_path, bytes) => (bytes.length > 0 ? digest(bytes) : undefined));
  const nameless = [...lost].filter(isNameless);
  if (nameless.length > 0 && nameless.length * added.size <= MAX_COMPARISONS) {
    const candidates = [...added]
      .filter(
        ([path, bytes]) => placementOf(path) && (declaredId(path, bytes) ?? 'path_').startsWith('path_'),
      )
      .map(([path, bytes]) => ({ path, sentences: sentenceSet(bytes) }));
    const fold = (path: string): string => posix.basename(path).toLowerCase();
    await forEachPaced(nameless, ([from, bytes]) => {
      const own = sentenceSet(bytes);
      const [best] = candidates
        .filter(({ path }) => added.has(path))
        .map(({ path, sentences }) => ({
          path,
          score: likeness(own, sentences) + (fold(path) === fold(from) ? LIKENESS : 0),
        }))
        .sort((a, b) => b.score - a.score);
      if (best && best.score >= LIKENESS) settle(from, best.path);
    });
  }
  for (const path of lost.keys()) moves.set(path, undefined);
  return { moves, added };
}
