import type { Findings, Reading } from '../found.js';
import type { Source } from '../source/source.js';

/** A format that is a whole folder. It answers for every file in it. */
export interface StoreFormat {
  name: string;
  /** The store's folder in the source, with its closing slash, or empty for the root. */
  find(source: Source): Promise<string | undefined> | string | undefined;
  read(root: string, reading: Reading): Findings;
}
