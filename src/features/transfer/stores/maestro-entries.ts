import { plainText } from '../../records/index.js';

// The text of maestro-memory's track and todo files.

export interface NoteEntry {
  id?: string | undefined;
  /** A day, a time of day, or both. */
  stamp?: string | undefined;
  branches: string[];
  git: string[];
  summary?: string | undefined;
  text: string;
}

export interface TodoEntry {
  stamp: string | undefined;
  /** By name; a quadrant is under `quadrant`. */
  tags: Map<string, string>;
  text: string;
}

const STAMP = /^(\d{4}-\d\d-\d\d)?[ T]?(\d\d?:\d\d(:\d\d)?)?$/;
const NOTE_TAG =
  /^\[(id: ?[0-9a-f]{8}|\d[\d: T-]{3,18}|git [^\]\n]*|branch:[^\]\n]*|dsh-only|summary:(?:[^[\]\n]|\[[^\]\n]*\])*)\]\s*/;
const TRAILING_SUMMARY = /\s*\[summary:((?:[^[\]\n]|\[[^\]\n]*\])*)\]$/;

/** A `§` that an edit glued to the end of an entry, or to the next one's tags, still parts them. `§ 12` in a text does not. */
function entriesOf(text: string): string[] {
  const parts = text
    .replace(/^\s*<!--[\s\S]*?-->/, '')
    .split(/§[ \t]*$|§\s*(?=\[(?:id:|\d{4}-|\d\d:))|^§(?![ \t]*[\d§])/m);
  return parts.map((part) => part.trim()).filter(Boolean);
}

function noteEntry(written: string): NoteEntry {
  const entry: NoteEntry = { branches: [], git: [], text: written };
  for (let match = NOTE_TAG.exec(entry.text); match; match = NOTE_TAG.exec(entry.text)) {
    const [whole, tag = ''] = match;
    const value = tag.replace(/^\w+[: ]/, '').trim();
    if (/^\d/.test(tag) && !STAMP.test(tag)) break;
    if (/^\d/.test(tag)) entry.stamp ??= tag;
    else if (tag.startsWith('id:')) entry.id = value;
    else if (tag.startsWith('git ')) entry.git.push(value);
    else if (tag.startsWith('summary:')) entry.summary = value;
    else if (tag.startsWith('branch:')) entry.branches = value.split(/\s*,\s*/).filter(Boolean);
    entry.text = entry.text.slice(whole.length);
  }
  for (let match = TRAILING_SUMMARY.exec(entry.text); match; match = TRAILING_SUMMARY.exec(entry.text)) {
    entry.summary ??= match[1]?.trim();
    entry.text = entry.text.slice(0, match.index);
  }
  return entry;
}

/** Oldest first. Entries that differ only by their id or summary are one; `repeats` counts the others. */
export function noteEntries(text: string, dated: boolean): { entries: NoteEntry[]; repeats: number } {
  const all = entriesOf(text).map(noteEntry);
  const distinct = new Map<string, NoteEntry>();
  for (const entry of all) {
    const key = JSON.stringify([plainText(entry.text), entry.branches, dated && entry.stamp]);
    const first = distinct.get(key) ?? entry;
    distinct.set(key, { ...first, summary: first.summary ?? entry.summary });
  }
  return { entries: [...distinct.values()], repeats: all.length - distinct.size };
}

export function todoEntries(text: string): TodoEntry[] {
  return entriesOf(text).map((written) => {
    const [head = ''] =
      /^(?:\[(?:\d{4}-[^\]\n]*|q[1-4]|(?:id|due|status|cat|done):[^\]\n]*)\][ \t]*)*/.exec(written) ?? [];
    const tags = [...head.matchAll(/\[([^\]]*)\]/g)].map(([, tag = '']) => tag.trim());
    const named = tags.map((tag): [string, string] => {
      const [, name = 'quadrant', value = tag] = /^([a-z]+): *(.*)$/.exec(tag) ?? [];
      return [STAMP.test(tag) ? 'stamp' : name, value];
    });
    return {
      stamp: tags.find((tag) => STAMP.test(tag)),
      tags: new Map(named),
      text: written.slice(head.length).trim(),
    };
  });
}
