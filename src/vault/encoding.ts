import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { FileFault } from './problems.js';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'gb18030' | 'windows-1252';

export interface DecodedText {
  /** Without its byte-order mark, and with its line ends as they were. */
  text: string;
  encoding: Encoding;
  bom: boolean;
}

const SNIFF_BYTES = 4096;

function utf16Order(bytes: Buffer): Encoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // With no mark, the zero halves of ASCII characters and line ends give the byte order away.
  const head = bytes.subarray(0, SNIFF_BYTES);
  if (bytes.length % 2 !== 0 || !head.includes(0)) return undefined;
  let [little, big] = [0, 0];
  for (let i = 0; i + 1 < head.length; i += 2) {
    if (head[i] !== 0 && head[i + 1] === 0) little++;
    if (head[i] === 0 && head[i + 1] !== 0) big++;
  }
  if (Math.max(little, big) < head.length / 50) return undefined;
  return little > 3 * big ? 'utf-16le' : big > 3 * little ? 'utf-16be' : undefined;
}

function legacyEncoding(bytes: Buffer): Encoding | undefined {
  const raw = bytes.toString('latin1');
  const count = (pattern: RegExp): number => raw.match(pattern)?.length ?? 0;
  const high = count(/[\x80-\xff]/g);
  const asUtf8 = bytes.toString('utf8');
  // UTF-8 with a few damaged bytes would pass for either legacy encoding, as rubbish.
  if ((asUtf8.match(/\ufffd/g)?.length ?? 0) < high * 0.15) return undefined;
  // Simplified Chinese is nearly all GB2312 pairs; Big5, Shift-JIS and accented Latin are not.
  const characters = raw.match(/[\x81-\xfe](?:[0-9][\x81-\xfe][0-9]|[\x40-\xfe])/g) ?? [];
  const everyday = characters.filter((pair) => /^[\xa1-\xf7][\xa1-\xfe]$|^.{4}$/s.test(pair)).length;
  const lossless = iconv.encode(iconv.decode(bytes, 'gb18030', { stripBOM: false }), 'gb18030').equals(bytes);
  if (lossless && everyday >= characters.length * 0.75) return 'gb18030';
  const clustered = count(/[\x80-\xff]{3}/g) > 0;
  return !clustered && high < bytes.length * 0.2 && count(/[\x81\x8d\x8f\x90\x9d]/g) === 0
    ? 'windows-1252'
    : undefined;
}

/** Tells the encoding of a file from its bytes. Throws a `FileFault` rather than guess. */
export function detectEncoding(bytes: Buffer): Encoding {
  const encoding = utf16Order(bytes) ?? (isUtf8(bytes) ? 'utf-8' : legacyEncoding(bytes));
  if (encoding) return encoding;
  throw new FileFault(
    'encoding',
    'The file is damaged, or not UTF-8, UTF-16 or GB18030 text. Save it as UTF-8.',
  );
}

export function decodeText(bytes: Buffer): DecodedText {
  const encoding = detectEncoding(bytes);
  const whole = encoding === 'utf-8' ? bytes.toString() : iconv.decode(bytes, encoding, { stripBOM: false });
  if (whole.includes('\0'))
    throw new FileFault(
      'encoding',
      'The file holds zero bytes, so it is damaged or not text. Save it as UTF-8.',
    );
  const bom = whole.startsWith('\ufeff');
  return { text: bom ? whole.slice(1) : whole, encoding, bom };
}

/** The inverse of `decodeText`. Text that Windows-1252 cannot hold is saved as UTF-8 instead of being lost. */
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
