import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import iconv from 'iconv-lite';
import { FileFault } from './problems.js';

/** What editors in our users' languages save, by the detector's names. */
const ENCODINGS = [
  'utf-8',
  'utf-16',
  'utf-16-le',
  'utf-16-be',
  'gb18030',
  'big5hkscs',
  'cp949',
  'cp932',
  'cp1252',
];

export interface DecodedText {
  /** Without its byte-order mark, and with its line ends as they were. */
  text: string;
  encoding: string;
  bom: boolean;
}

/** The encoding of a file. Throws a `FileFault` when none gives back the same bytes. */
export function detectEncoding(bytes: Buffer): string {
  const wide = bytes.includes(0) || bytes[0] === 0xff || bytes[0] === 0xfe;
  if (!wide && isUtf8(bytes)) return 'utf-8';
  // Loaded here because its tables are large, and nearly every vault is all UTF-8.
  const { chardet }: typeof import('jschardet') = createRequire(import.meta.url)('jschardet');
  // Front matter and English would outvote the few words that tell legacy encodings apart.
  const telling = wide
    ? bytes
    : Buffer.from(bytes.toString('latin1').replace(/(?<![^\s])[!-~]+\s+/g, ''), 'latin1');
  const found = chardet.detect(telling, { includeEncodings: ENCODINGS }).encoding ?? '';
  const [as, back] = /^utf-16/i.test(found) ? ['utf-16', ['utf-16le', 'utf-16be']] : [found, [found]];
  const text = iconv.encodingExists(as) ? iconv.decode(bytes, as, { stripBOM: false }) : undefined;
  const encoding = back.find((name) => text !== undefined && iconv.encode(text, name).equals(bytes));
  if (encoding) return encoding;
  throw new FileFault(
    'encoding',
    'The file is damaged, or in an encoding that is not known. Save it as UTF-8.',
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
