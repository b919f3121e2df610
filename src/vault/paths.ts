// Which files of a vault are looked at. The listing thread loads this, so it imports nothing.

const GUIDES = new Set(['keepsake guide.md', 'keepsake 指南.md']);

/** Dot-files, editors' litter and the templates are neither read nor watched. */
export function isIgnored(path: string): boolean {
  return /(^|\/)(\.|~\$|node_modules(\/|$))|^templates(\/|$)|(~|\.tmp|\.swp|\.swx)$/i.test(path);
}

/** Whether a file is read as a record or a transcript. */
export function isRead(path: string): boolean {
  return /\.(md|markdown)$/i.test(path) && !isIgnored(path) && !GUIDES.has(path.toLowerCase());
}
