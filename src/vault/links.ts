/** A reference to a record or message. It resolves by id first, then by path. */
export interface Link {
  id?: string;
  /** Without `.md`, as Obsidian writes it. */
  path?: string;
}

// A wikilink cannot hold these characters, and a legal file name or id can.
const encode = (text: string): string => text.replace(/[[\]|#^\n]|%(?=[0-9A-F]{2})/g, encodeURIComponent);
const decode = (text: string): string => text.replace(/%(5B|5D|7C|23|5E|0A|25)/g, decodeURIComponent);
const target = (path: string): string => encode(path.replace(/\.md$/i, ''));

export function recordLink(record: { id: string; path: string }): string {
  return `[[${target(record.path)}|${encode(record.id)}]]`;
}

/** The message's id is the block anchor on its header line. */
export function messageLink(message: { id: string; path: string }): string {
  return `[[${target(message.path)}#^${message.id}]]`;
}

/** Reads a wikilink, or a bare id or path as a person might type it. */
export function parseLink(text: string): Link {
  const [, path, anchor, label] = /^!?\[\[([^|#]*)(?:#(\^?[^|]*))?(?:\|(.*))?\]\]$/s.exec(text.trim()) ?? [];
  if (path === undefined) return { id: text.trim(), path: text.trim() };
  const id = anchor?.startsWith('^') ? anchor.slice(1) : (label ?? path);
  return { id: decode(id.trim()), path: decode(path.trim()) };
}
