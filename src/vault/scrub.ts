// What a file looks like once forgotten things are out of it. Purges apply this to every version in history, and
// all machines must get the same bytes: a change to these rules needs a new name under `extensions`.
import { digest } from '../base/hash.js';
import { decodeText, encodeText } from './encoding.js';
import { placementOf, stemOf } from './layout.js';
import { parseLink } from './links.js';
import { FileFault } from './problems.js';
import { patchRecord } from './record-text.js';
import { withoutMessages } from './transcript/remove.js';

type Names = Pick<ReadonlySet<string>, 'has'>;

/** A name that Keepsake gave a file: words, and then the end of an id or a conversation's hash. */
const GIVEN_NAME = /(?<=\/)[\p{L}\p{N}][\p{L}\p{N}\p{M}-]{0,200}?--(\w+)/gu;
const MESSAGE_ID = /(?<= \^|<!-- mark \{"id":")[\w-]+/g;

const listed = (name: string): string => `name_${digest(name.normalize('NFC'))}`;

export const hasGivenName = (path: string): boolean => `/${stemOf(path)}`.search(GIVEN_NAME) === 1;

/** How a file's name stands in a list. The parts of one conversation share theirs. */
export const listedName = (path: string): string =>
  listed(`/${stemOf(path)}`.match(GIVEN_NAME)?.[0] ?? stemOf(path).replace(/\.\w+$/, ''));

/** A path, or a text with paths and links in it, without the forgotten names. */
export function withoutNames(text: string, names: Names): string {
  const renamed = text.includes('--')
    ? text.replace(GIVEN_NAME, (name, end) => (names.has(listed(name)) ? `untitled--${end}` : name))
    : text;
  // The person may have named the file.
  return renamed.replace(/\[\[[^\]\n|#]{1,1000}\|([^\]\n]{1,200})\]\]/g, (link, label) =>
    link.includes('/') && names.has(parseLink(link).id ?? '') ? `[[forgotten|${label}]]` : link,
  );
}

/** Only a transcript outlives the words that it was named after. */
export const scrubbedPath = (path: string, names: Names): string =>
  placementOf(path)?.kind === 'transcript' ? withoutNames(path, names) : path;

/** The same buffer if nothing changes, and `null` for a transcript of which nothing is left. */
export function scrubbed(path: string, bytes: Buffer, names: Names): Buffer | null {
  const kind = placementOf(path)?.kind;
  if (!kind) return bytes;
  try {
    const decoded = decodeText(bytes);
    const rewritten = (text: string): Buffer =>
      text === decoded.text ? bytes : encodeText({ ...decoded, text });
    if (kind !== 'transcript') return rewritten(withoutNames(decoded.text, names));
    const renamed = scrubbedPath(path, names) !== path;
    const untitled = renamed ? rewritten(patchRecord(decoded.text, { title: undefined })) : bytes;
    const mentioned = new Set(decoded.text.match(MESSAGE_ID)?.filter((id) => names.has(id)));
    return mentioned.size > 0 ? withoutMessages(untitled, mentioned, 'UTC') : untitled;
  } catch (error) {
    if (error instanceof FileFault) return bytes;
    throw error;
  }
}
