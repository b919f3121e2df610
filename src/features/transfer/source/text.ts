import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import { decodeText, detectEncoding, withUnixLineEnds } from '../../../vault/encoding.js';
import { MAX_FILE_BYTES } from '../../../vault/read-file.js';
import { type SourceFile, wholeFile } from './source.js';

const SNIFF_BYTES = 256 << 10;
/** The most that is parsed in one piece: a line, a conversation, or a JSON file that is not a list. */
export const MAX_PIECE_CHARS = 400 << 20;

export function checkPiece(chars: number): void {
  if (chars > MAX_PIECE_CHARS) throw new RangeError(`One item is over ${MAX_PIECE_CHARS >> 20} MB.`);
}

/** A sample that may end inside a character is cut back to a byte that no encoding uses within one. */
function decoderFor(sample: Buffer, whole: boolean): ReturnType<typeof iconv.getDecoder> {
  const wide = sample.includes(0);
  const end = wide ? sample.length & ~1 : sample.findLastIndex((byte) => byte < 0x30) + 1;
  return iconv.getDecoder(detectEncoding(whole ? sample : sample.subarray(0, end)));
}

/** A file's text, piece by piece. Its encoding is judged by the first stretch that is not plain ASCII. */
export async function* textPieces(file: SourceFile): AsyncGenerator<string> {
  let decoder: ReturnType<typeof decoderFor> | undefined;
  let sample = Buffer.alloc(0);
  for await (const chunk of file.bytes()) {
    if (decoder) yield decoder.write(chunk);
    else if (sample.length === 0 && isAscii(chunk) && !chunk.includes(0)) yield chunk.toString('latin1');
    else {
      sample = Buffer.concat([sample, chunk]);
      if (sample.length < SNIFF_BYTES) continue;
      decoder = decoderFor(sample, false);
      yield decoder.write(sample);
    }
  }
  if (!decoder) {
    decoder = decoderFor(sample, true);
    yield decoder.write(sample);
  }
  yield decoder.end() ?? '';
}

/** A text file's lines with their numbers, in whatever encoding and line ends it was saved. */
export async function* numberedLines(file: SourceFile): AsyncGenerator<[number, string]> {
  let [number, rest, afterReturn] = [0, '', false];
  for await (const piece of textPieces(file)) {
    if (piece === '') continue;
    const lines = piece.slice(afterReturn && piece.startsWith('\n') ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = piece.endsWith('\r');
    const unfinished = lines.pop() ?? '';
    for (const line of lines) {
      yield [++number, rest + line];
      rest = '';
    }
    rest += unfinished;
    checkPiece(rest.length);
  }
  if (rest !== '') yield [++number, rest];
}

/** A note's text, with `\n` line ends. */
export async function wholeText(file: SourceFile): Promise<string> {
  return withUnixLineEnds(decodeText(await wholeFile(file, MAX_FILE_BYTES)).text);
}

/** At least `chars` characters from the start, or all of a shorter file. */
export async function textHead(file: SourceFile, chars: number): Promise<string> {
  let head = '';
  for await (const piece of textPieces(file)) {
    head += piece;
    if (head.length >= chars) break;
  }
  return withUnixLineEnds(head);
}
