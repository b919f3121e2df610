import { APP_FILES, type Findings, leftOut, type Reading, type Remark } from '../found.js';
import type { Source, SourceFile } from '../source/source.js';

/** A format that is a whole folder. It answers for every file in it. */
export interface StoreFormat {
  name: string;
  /** The store's folder in the source, with its closing slash, or empty for the root. */
  find(source: Source): Promise<string | undefined> | string | undefined;
  read(root: string, reading: Reading): Findings;
}

/** Hands out a store's files by their paths within it, and counts those that nobody asked for. */
export function within(
  root: string,
  { files }: Source,
): { take(path: string | RegExp): SourceFile[]; rest(): Remark } {
  const left = new Set(files.filter(({ path }) => path.startsWith(root)));
  return {
    take(wanted) {
      const matches = (path: string): boolean =>
        typeof wanted === 'string' ? path === wanted : wanted.test(path);
      return [...left].filter((file) => matches(file.path.slice(root.length)) && left.delete(file));
    },
    rest: () => leftOut(APP_FILES, left.size),
  };
}
