import { tryParseJson } from '../../base/json.js';
import { decodeText, encodeText, lineEndOf, withUnixLineEnds } from '../../vault/encoding.js';
import { isForgottenList } from '../../vault/forgotten.js';
import { placementOf, SETTINGS_PATH } from '../../vault/layout.js';
import { OWN_NOTES_PATH } from '../../vault/own-notes.js';
import { MAX_FILE_BYTES } from '../../vault/read-file.js';
import { templateFile } from '../../vault/template.js';
import { conflictCopy, conflictRecord, type Files } from './conflict-file.js';
import { mergeRecordText } from './record.js';
import { changedOne } from './sequence.js';
import { type Merged, mergeEntries, mergeLines } from './text.js';
import { mergeYaml, unlessFaulty } from './yaml.js';

export interface MergedFile {
  bytes: Buffer;
  /** Empty unless the sides clashed. */
  conflicts: Files;
}

/** Who stays in a clash. `either` lets the bytes decide, so that every machine gets the same result. */
export type Precedence = 'either' | 'ours';

type TextMerge = (base: string | undefined, first: string, second: string) => Merged<string>;

/** Merges the text, and keeps the encoding, mark and line ends that either side chose. */
function mergeBytes(
  merge: TextMerge,
  base: Buffer | undefined,
  first: Buffer,
  second: Buffer,
): Merged<Buffer> {
  const [old, a, b] = [base && unlessFaulty(() => decodeText(base)), decodeText(first), decodeText(second)];
  const { value, clash } = merge(
    old && withUnixLineEnds(old.text),
    withUnixLineEnds(a.text),
    withUnixLineEnds(b.text),
  );
  const eol = changedOne(old && lineEndOf(old.text), lineEndOf(a.text), lineEndOf(b.text)) ?? '\n';
  const bytes = encodeText({
    text: value.replaceAll('\n', eol),
    encoding: changedOne(old?.encoding, a.encoding, b.encoding) ?? a.encoding,
    bom: changedOne(old?.bom, a.bom, b.bom) ?? a.bom,
  });
  return { value: bytes, clash };
}

const mergeJson: TextMerge = (base, first, second) => {
  const merged = mergeLines(base, first, second);
  return tryParseJson(merged.value) === undefined ? { value: first, clash: true } : merged;
};

function plainMerge(path: string): TextMerge {
  if (path === SETTINGS_PATH) return mergeYaml;
  if (isForgottenList(path) || path === OWN_NOTES_PATH || /(^|\/)\.git(ignore|attributes)$/.test(path))
    return (base, first, second) => ({ value: mergeEntries('line', base, first, second), clash: false });
  return /\.(json|canvas)$/i.test(path) ? mergeJson : mergeLines;
}

/** Merges two versions of one file. In a clash, each of the two results has every change that did not clash. */
export function mergeFile(
  path: string,
  ancestor: Buffer | undefined,
  ours: Buffer,
  theirs: Buffer,
  precedence: Precedence = 'either',
): MergedFile {
  // Vaults that were created separately both began with the template.
  const base = ancestor ?? (path === SETTINGS_PATH ? templateFile(path) : undefined);
  if (ours.equals(theirs) || base?.equals(theirs)) return { bytes: ours, conflicts: new Map() };
  // A file that was emptied, perhaps by a crash, counts as deleted, and the edit beats it.
  if (base?.equals(ours) || ours.length === 0) return { bytes: theirs, conflicts: new Map() };
  if (theirs.length === 0) return { bytes: ours, conflicts: new Map() };
  const [first, second] = precedence === 'ours' || ours.compare(theirs) < 0 ? [ours, theirs] : [theirs, ours];
  const attempt = (merge: TextMerge, keep: (kept: Buffer, other: Buffer) => Files): MergedFile | undefined =>
    unlessFaulty(() => {
      if (Math.max(first.length, second.length) > MAX_FILE_BYTES) return undefined;
      const { value, clash } = mergeBytes(merge, base, first, second);
      const conflicts = clash ? keep(value, mergeBytes(merge, base, second, first).value) : new Map();
      return { bytes: value, conflicts };
    });
  const kind = placementOf(path)?.kind;
  const asRecord: TextMerge = (...texts) => mergeRecordText(...texts, kind === 'transcript');
  return (
    (kind && attempt(asRecord, (kept, other) => conflictRecord(path, kept, other))) ??
    attempt(plainMerge(path), (_kept, other) => conflictCopy(path, other)) ?? {
      bytes: first,
      conflicts: conflictCopy(path, second),
    }
  );
}
