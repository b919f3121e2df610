import { decodeText, encodeText } from '../../vault/encoding.js';
import { placementOf, SETTINGS_PATH } from '../../vault/layout.js';
import { type MergedFile, mergeFile } from './file.js';
import { unlessFaulty } from './yaml.js';

const MARKED =
  /^<{7} .*\r?\n([\s\S]*?)(?:^\|{7}(?: .*)?\r?\n([\s\S]*?))?^={7}\r?\n([\s\S]*?)^>{7} .*(?:\r?\n|$)/gm;

const isFenced = (text: string, at: number): boolean =>
  (text.slice(0, at).match(/^(```|~~~)/gm)?.length ?? 0) % 2 === 1;

/** Markers in a code fence are an example, not an unfinished merge. */
export function hasMarkers(text: string): boolean {
  return text.includes('<<<<<<< ') && [...text.matchAll(MARKED)].some(({ index }) => !isFenced(text, index));
}

/** Finishes a merge that plain git left marked in a record or the settings. `undefined` if there is none. */
export function mergeMarked(path: string, bytes: Buffer): MergedFile | undefined {
  if (!bytes.includes('<<<<<<< ') || !(placementOf(path) || path === SETTINGS_PATH)) return undefined;
  const decoded = unlessFaulty(() => decodeText(bytes));
  if (!decoded || !hasMarkers(decoded.text)) return undefined;
  let baseKnown = true;
  const side = (which: 0 | 1 | 2): Buffer => {
    const text = decoded.text.replace(
      MARKED,
      (all, ours: string, base: string | undefined, theirs: string, at: number) => {
        if (isFenced(decoded.text, at)) return all;
        baseKnown &&= base !== undefined;
        return [ours, base, theirs][which] ?? '';
      },
    );
    return encodeText({ ...decoded, text });
  };
  const [ours, base, theirs] = [side(0), side(1), side(2)];
  return mergeFile(path, baseKnown ? base : undefined, ours, theirs);
}
