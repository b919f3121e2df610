import { hashOf } from '../base/hash-slots.js';
import { FIRST_IDEOGRAPH } from './dictionary.js';
import type { FrameWriter } from './frame-file.js';
import type { HeldFile } from './held-file.js';
import { ListCache } from './list-cache.js';
import { NO_POSTINGS, type Segment, type TermEntry } from './segment.js';
import { grown } from './typed-arrays.js';

// Terms lie in blocks, in the order of their hashes. An entry is 32-bit words: the hash, the term's length, the
// list's length, the term's UTF-16 units, and then a short list itself, or a long one's offset in two halves.

const BLOCK_WORDS = 1024;
const INLINE_POSTINGS = 128;
const CACHED_TERMS = 20_000;

/** All that is kept in memory of a saved segment. */
export interface SegmentMap {
  lastDocument: number;
  /** For each block: its first hash, its offset, and its length in words. */
  blocks: Float64Array;
  /** By a first letter, the offset and length in bytes of the terms that have it, one a line. */
  initials: Map<number, [offset: number, bytes: number]>;
}

const listStart = (block: Uint32Array, at: number): number => at + 3 + (((block[at + 1] ?? 0) + 1) >> 1);

function entryEnd(block: Uint32Array, at: number): number {
  const count = block[at + 2] ?? 0;
  return listStart(block, at) + (count > INLINE_POSTINGS ? 2 : count);
}

function termAt(block: Uint32Array, at: number): string {
  let term = '';
  for (let i = 0; i < (block[at + 1] ?? 0); i++)
    term += String.fromCharCode((block[at + 3 + (i >> 1)] ?? 0) >>> (16 * (i & 1)));
  return term;
}

/** Each term of the segments once, in the order of the hashes, with its lists in the order of the segments. */
function* merged(segments: readonly Segment[]): Generator<[TermEntry, ...TermEntry[]]> {
  const cursors = segments
    .map((segment) => segment.entries())
    .map((rest) => ({ rest, next: rest.next().value }));
  for (;;) {
    let hash = Number.POSITIVE_INFINITY;
    for (const { next } of cursors) if (next && next.hash < hash) hash = next.hash;
    if (hash === Number.POSITIVE_INFINITY) return;
    const terms: [TermEntry, ...TermEntry[]][] = [];
    for (const cursor of cursors)
      for (let { next } = cursor; next?.hash === hash; next = cursor.next = cursor.rest.next().value) {
        const { term } = next;
        if (!terms.find((known) => known[0].term === term)?.push(next)) terms.push([next]);
      }
    yield* terms;
  }
}

/** Writes segments as one, without a trace of the documents whose entry in `present` is 0. */
export async function writeSegment(
  segments: readonly Segment[],
  present: Uint32Array,
  writer: FrameWriter,
): Promise<SegmentMap> {
  const [blocks, spelled]: [number[], Map<number, string[]>] = [[], new Map()];
  let [block, words, lastHash, list] = [new Uint32Array(0), 0, -1, new Uint32Array(0)];
  function endBlock(): void {
    blocks.push(block[0] ?? 0, writer.store(block.subarray(0, words)), words);
    words = 0;
  }
  for (const entries of merged(segments)) {
    const { hash, term } = entries[0];
    let count = 0;
    for (const { list: postings } of entries) {
      list = grown(list, count + postings.length, Uint32Array);
      for (let i = 0; i < postings.length; i++)
        if (present[(postings[i] ?? 0) >>> 8]) list[count++] = postings[i] ?? 0;
    }
    if (count === 0) continue;
    if (words >= BLOCK_WORDS && hash !== lastHash) endBlock();
    lastHash = hash;
    block = grown(block, words + 4 + term.length + INLINE_POSTINGS, Uint32Array);
    block[words++] = hash;
    block[words++] = term.length;
    block[words++] = count;
    for (let i = 0; i < term.length; i += 2)
      block[words++] = term.charCodeAt(i) | (term.charCodeAt(i + 1) << 16);
    if (count > INLINE_POSTINGS) {
      const offset = writer.store(list.subarray(0, count));
      block[words++] = offset;
      block[words++] = offset / 2 ** 32;
    } else for (let i = 0; i < count; i++) block[words++] = list[i] ?? 0;
    const initial = term.charCodeAt(0);
    if (initial < FIRST_IDEOGRAPH && !spelled.get(initial)?.push(term)) spelled.set(initial, [term]);
    if (count > INLINE_POSTINGS || words >= BLOCK_WORDS) await writer.drain();
  }
  if (words > 0) endBlock();
  const initials: SegmentMap['initials'] = new Map();
  for (const [initial, terms] of spelled) {
    const bytes = Buffer.from(terms.join('\n'));
    initials.set(initial, [writer.store(bytes), bytes.length]);
    await writer.drain();
  }
  return { lastDocument: present.length - 1, blocks: Float64Array.from(blocks), initials };
}

/** A segment that stays in its file. A term costs one read, and its long list a second. It is empty once the file is lost. */
export class SavedSegment implements Segment {
  removed = 0;
  readonly lastDocument: number;
  readonly #file: HeldFile;
  readonly #map: SegmentMap;
  #scratch = new Uint32Array(0);
  readonly #counts = new Map<string, number>();
  readonly #lists = new ListCache();

  constructor(file: HeldFile, map: SegmentMap) {
    this.#file = file;
    this.#map = map;
    this.lastDocument = map.lastDocument;
  }

  list(term: string): Uint32Array {
    const known = this.#lists.get(term);
    if (known) return known;
    const at = this.#counts.get(term) === 0 ? -1 : this.#find(term);
    if (at === -1) return NO_POSTINGS;
    return this.#lists.add(term, this.#scratch[at + 2] ?? 0, (list) => this.#fill(list, this.#scratch, at));
  }

  count(term: string): number {
    let count = this.#counts.get(term);
    if (count !== undefined) return count;
    const at = this.#find(term);
    count = at === -1 ? 0 : (this.#scratch[at + 2] ?? 0);
    if (this.#counts.size >= CACHED_TERMS) this.#counts.clear();
    this.#counts.set(term, count);
    return count;
  }

  startingWith(letter: string): string[] {
    const place = this.#map.initials.get(letter.charCodeAt(0));
    return place && this.#file.isReadable
      ? this.#file
          .bytesAt(...place)
          .toString()
          .split('\n')
      : [];
  }

  *entries(): Generator<TermEntry, undefined> {
    const { blocks } = this.#map;
    for (let first = 0; first < blocks.length; first += 3) {
      const block = this.#file.fill(new Uint32Array(blocks[first + 2] ?? 0), blocks[first + 1] ?? 0);
      for (let at = 0; at < block.length; at = entryEnd(block, at))
        yield {
          hash: block[at] ?? 0,
          term: termAt(block, at),
          list: this.#fill(new Uint32Array(block[at + 2] ?? 0), block, at),
        };
    }
  }

  /** Reads the term's block into `#scratch`. Returns where its entry is, or -1. */
  #find(term: string): number {
    const [hash, { blocks }] = [hashOf(term) >>> 0, this.#map];
    let after = 0;
    for (let high = blocks.length / 3; after < high; ) {
      const middle = (after + high) >> 1;
      if ((blocks[3 * middle] ?? 0) <= hash) after = middle + 1;
      else high = middle;
    }
    if (after === 0 || !this.#file.isReadable) return -1;
    const words = blocks[3 * after - 1] ?? 0;
    this.#scratch = grown(this.#scratch, words, Uint32Array);
    const block = this.#file.fill(this.#scratch.subarray(0, words), blocks[3 * after - 2] ?? 0);
    for (let at = 0; at < words; at = entryEnd(block, at))
      if (block[at] === hash && termAt(block, at) === term) return at;
    return -1;
  }

  #fill(list: Uint32Array, block: Uint32Array, at: number): Uint32Array {
    const [count, start] = [list.length, listStart(block, at)];
    if (count > INLINE_POSTINGS)
      return this.#file.fill(list, (block[start] ?? 0) + (block[start + 1] ?? 0) * 2 ** 32);
    list.set(block.subarray(start, start + count));
    return list;
  }
}
