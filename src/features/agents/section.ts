import { oneLine } from '../../base/text.js';
import { inert } from '../../recall/wrapper.js';

export interface Entry {
  id: string;
  text: string;
  /** Stands in for a text that is too long. */
  summary?: string | undefined;
}

export interface Caps {
  /** For the whole section, with its heading. */
  bytes: number;
  entries: number;
  entryBytes: number;
  /** Rather than cut entries shorter than this, fewer are shown. */
  leastBytes: number;
}

export interface Section {
  name: string;
  text: string;
  bytes: number;
  entries: number;
  omitted: number;
  /** The ids of the entries that are shown, and of those that are shown whole. */
  shown: string[];
  whole: string[];
}

const size = (text: string): number => Buffer.byteLength(text);
const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });

/** The longest start of the text within the bytes that ends between two characters, as a reader sees them. */
export function cutToBytes(text: string, bytes: number): string {
  let [kept, used] = ['', 0];
  for (const { segment } of graphemes.segment(text.slice(0, Math.max(0, bytes) + 2))) {
    used += size(segment);
    if (used > bytes) break;
    kept += segment;
  }
  return kept;
}

/** On one line, so that no stored text can pass for a heading or for another entry. */
const flat = (text: string): string => inert(oneLine(text.replace(/\p{Cc}/gu, ' ')).toWellFormed());
const wholeLine = ({ text }: Entry): string => `- ${flat(text)}\n`;

/** The summary or the start of an entry, with the id that opens the rest. */
function shortLine({ id, text, summary }: Entry, bytes: number): string {
  const tail = `… (${cutToBytes(flat(id), bytes / 2)})\n`;
  return `- ${cutToBytes(flat(summary || text), bytes - size(`- ${tail}`)).trimEnd()}${tail}`;
}

/** The most that each entry can have, when those that need less leave the rest to the others. */
function fairShare(sizes: readonly number[], room: number): number {
  let left = room;
  for (const [index, bytes] of sizes.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - index));
    if (bytes > share) return share;
    left -= bytes;
  }
  return Number.POSITIVE_INFINITY;
}

/** The first entries that fit. Long ones are shortened before any is left out. */
export function fillSection(
  { name, heading, more }: { name: string; heading: string; more: (count: number) => string },
  all: readonly Entry[],
  caps: Caps,
): Section {
  const first = all.slice(0, caps.entries).map((entry) => ({ entry, line: wholeLine(entry) }));
  for (let entries = first.length; entries > 0; entries--) {
    const omitted = all.length - entries;
    const head = `## ${heading}${omitted > 0 ? ` (${more(omitted)})` : ''}\n`;
    const shown = first.slice(0, entries);
    const sizes = shown.map(({ line }) => Math.min(size(line), caps.entryBytes));
    const share = Math.min(caps.entryBytes, fairShare(sizes, caps.bytes - size(head)));
    if (share < caps.leastBytes) continue;
    const lines = shown.map(({ entry, line }) => (size(line) > share ? shortLine(entry, share) : line));
    const text = head + lines.join('');
    const whole = shown.filter(({ line }) => size(line) <= share).map(({ entry }) => entry.id);
    return {
      name,
      text,
      bytes: size(text),
      entries,
      omitted,
      shown: shown.map(({ entry }) => entry.id),
      whole,
    };
  }
  return { name, text: '', bytes: 0, entries: 0, omitted: all.length, shown: [], whole: [] };
}
