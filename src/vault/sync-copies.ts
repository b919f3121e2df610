// The names that file-sync services give to the other side of a clash.

/** Syncthing's, then Dropbox's and Nextcloud's. Dropbox translates its words. */
const CONFLICT_MARK =
  /\.sync-conflict-\d{8}-\d{6}(?:-[a-z0-9]{7})?| ?[(（][^/()（）]*(?:conflicted copy|冲突副本|衝突的?[複副]本)[^/()（）]*[)）](?: \(\d+\))?/gi;
/** iCloud's `note 2.md`, and Google Drive's `note (1).md`. */
const NUMBER = /(?: \d{1,3}| ?\(\d{1,3}\))(?=\.(?:md|markdown)$)/i;

export interface SyncCopy {
  /** The path of the file that it would be a copy of. */
  original: string;
  /** People number their own notes too, so such a name says nothing by itself. */
  numbered: boolean;
}

export function syncCopyAt(path: string): SyncCopy | undefined {
  if (!/[ (（]|\.sync-conflict-/i.test(path)) return undefined;
  const start = path.lastIndexOf('/') + 1;
  const unmarked = path.slice(0, start) + path.slice(start).replace(CONFLICT_MARK, '');
  if (unmarked !== path) return { original: unmarked, numbered: false };
  return NUMBER.test(path) ? { original: path.replace(NUMBER, ''), numbered: true } : undefined;
}
