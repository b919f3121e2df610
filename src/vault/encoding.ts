import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import iconv from 'iconv-lite';
import { FileFault } from './problems.js';

/** What editors in our users' languages save besides Unicode, by the detector's names. */
const LEGACY = ['gb18030', 'big5hkscs', 'cp949', 'cp932'];
/** A few characters tell these apart poorly, and most such files here are Chinese. */
const GB18030_HEAD_START = 0.1;

/** Windows-1252 fits any bytes, so it is offered only where one stands as a sign or an accented letter would. */
const LONE_HIGH_BYTE = /(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff])|[a-z][\x80-\xff]{2}[a-z]/;

export interface DecodedText {
  /** Without its byte-order mark, and with its line ends as they were. */
  text: string;
  encoding: string;
  bom: boolean;
}

function legacyEncoding(bytes: Buffer): string {
  // Loaded here because its tables are large, and nearly every vault is all UTF-8.
  const { chardet }: typeof import('jschardet') = createRequire(import.meta.url)('jschardet');
  // Front matter and English would outvote the few words that tell encodings apart.
  const words = bytes.toString('latin1').replace(/(?<!\S)[!-~]+\s+/g, '');
  const western = LONE_HIGH_BYTE.test(words);
  const includeEncodings = ['utf-8', ...LEGACY, ...(western ? ['cp1252'] : [])];
  const rank = ({ encoding, confidence }: { encoding: string | null; confidence: number }): number =>
    confidence + (encoding === 'GB18030' && !western ? GB18030_HEAD_START : 0);
  const options = { includeEncodings, noMatchEncoding: 'utf-8', ignoreThreshold: true };
  return (
    chardet.detectAll(Buffer.from(words, 'latin1'), options).sort((a, b) => rank(b) - rank(a))[0]?.encoding ??
    ''
  );
}

function isWide(bytes: Buffer): boolean {
  const zeros = bytes.includes(0) ? bytes.subarray(0, 4096).filter((byte) => byte === 0).length : 0;
  return /^(fffe|feff)/.test(bytes.toString('hex', 0, 2)) || 50 * zeros > Math.min(4096, bytes.length);
}

const notText = (): FileFault =>
  new FileFault('encoding', 'The file holds zero bytes, so it is damaged or not text. Save it as UTF-8.');

/** The encoding of a file. Throws a `FileFault` when none gives back the same bytes. */
export function detectEncoding(bytes: Buffer): string {
  const wide = isWide(bytes);
  if (!wide && isUtf8(bytes)) return 'utf-8';
  const as = wide ? 'utf-16' : legacyEncoding(bytes);
  const back = wide ? ['utf-16le', 'utf-16be'] : [as];
  const text = iconv.encodingExists(as) ? iconv.decode(bytes, as, { stripBOM: false }) : undefined;
  const encoding = back.find((name) => text !== undefined && iconv.encode(text, name).equals(bytes));
  if (encoding) return encoding;
  throw new FileFault(
    'encoding',
    'The file is damaged, or in an encoding that is not known. Save it as UTF-8.',
  );
}

export function decodeText(bytes: Buffer): DecodedText {
  // Before any detection, which would take seconds over a picture.
  if (bytes.includes(0) && !isWide(bytes)) throw notText();
  const encoding = detectEncoding(bytes);
  const whole = encoding === 'utf-8' ? bytes.toString() : iconv.decode(bytes, encoding, { stripBOM: false });
  if (whole.includes('\0')) throw notText();
  const bom = whole.startsWith('\ufeff');
  return { text: bom ? whole.slice(1) : whole, encoding, bom };
}

/** The inverse of `decodeText`. Text that a legacy encoding cannot hold is saved as UTF-8 instead of being lost. */
export function encodeText({ text, encoding, bom }: DecodedText): Buffer {
  const whole = bom ? `\ufeff${text}` : text;
  if (encoding === 'utf-8') return Buffer.from(whole);
  const bytes = iconv.encode(whole, encoding);
  return readsBackAs(bytes, text) ? bytes : Buffer.from(whole);
}

function readsBackAs(bytes: Buffer, text: string): boolean {
  try {
    return decodeText(bytes).text === text;
  } catch {
    return false;
  }
}

export function withUnixLineEnds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** The line end that new lines in this text should have. */
export function lineEndOf(text: string): string {
  return /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
}
