import type { SourceFile } from './source.js';
import { numberedLines } from './text.js';

const FENCE = /^\s*(```|~~~)/;
/** A title or a sentence may stand above it. */
const OPENING = /^\s*(?:(?!```|~~~|---)\S.*\n\s*){0,2}(?:`{3,}|~{3,}) *(?:json[l5c]?|ndjson)?\s*\n\s*[[{]/i;

/** What the file's code fences hold, if it begins with JSON in one, as a chat model's answer does when it is saved. */
export function fencedJson(file: SourceFile, head: string): SourceFile | undefined {
  if (!OPENING.test(head)) return undefined;
  async function* bytes(): AsyncGenerator<Buffer> {
    let inside = false;
    for await (const [, line] of numberedLines(file)) {
      if (FENCE.test(line)) inside = !inside;
      // Line numbers stay those of the file.
      yield Buffer.from(inside && !FENCE.test(line) ? `${line}\n` : '\n');
    }
  }
  return { ...file, bytes };
}
