import { isDeepStrictEqual } from 'node:util';
import { type DecodedText, decodeText, encodeText, withUnixLineEnds } from '../vault/encoding.js';
import { readFrontMatter, splitSections } from '../vault/front-matter.js';
import { placementOf, SETTINGS_PATH } from '../vault/layout.js';
import { FileFault } from '../vault/problems.js';
import type { ReadingRules } from '../vault/read-record.js';
import { patchRecord } from '../vault/record-text.js';
import { redactFields } from '../vault/redaction/fields.js';
import { createRedactor, type Redactor } from '../vault/redaction/redactor.js';
import { parseTranscript, renderEntry } from '../vault/transcript/grammar.js';
import { redactEntry } from '../vault/transcript/read-transcript.js';

const NOT_TEXT = /^(%PDF-|\x89PNG|\xff\xd8\xff|GIF8|RIFF|PK..\W)/s;

/** Message by message, so that headers and ids stay as they are. */
function filteredTranscript(body: string, { zone, redactor }: ReadingRules): string {
  const { entries, spans } = parseTranscript(body, zone);
  const lines = body.split('\n');
  const pieces: string[] = [];
  let next = 0;
  for (const [index, entry] of entries.entries()) {
    const [start, end] = spans[index] ?? [next, next];
    if (start > next) pieces.push(redactor.redact(lines.slice(next, start).join('\n')));
    const clean = renderEntry(redactEntry(entry, redactor));
    pieces.push(clean === renderEntry(entry) ? lines.slice(start, end).join('\n') : clean.slice(1, -1));
    next = end;
  }
  return [...pieces, ...(next < lines.length ? [redactor.redact(lines.slice(next).join('\n'))] : [])].join(
    '\n',
  );
}

/** Value by value, since a filter mark in the wrong place would break the YAML. */
function filteredMarkdown(text: string, transcript: boolean, rules: ReadingRules): string {
  const { redactor } = rules;
  const { values, body } = readFrontMatter(text);
  const clean = Object.entries(redactFields(values, redactor));
  const changed = clean.filter(([key, value]) => !isDeepStrictEqual(value, values[key]));
  const { opening, yaml, closing } = splitSections(
    changed.length > 0 ? patchRecord(text, Object.fromEntries(changed)) : text,
  );
  const uncommented = yaml.replace(/(?<=^|\s)#.*/gm, (comment) => redactor.redact(comment));
  return (
    opening + uncommented + closing + (transcript ? filteredTranscript(body, rules) : redactor.redact(body))
  );
}

function textOf(bytes: Buffer, markdown: boolean): DecodedText | undefined {
  if (!markdown && NOT_TEXT.test(bytes.toString('latin1', 0, 8))) return undefined;
  try {
    return decodeText(bytes);
  } catch (error) {
    if (error instanceof FileFault) return undefined;
    throw error;
  }
}

/** A note that is not valid text in any encoding can still hold a key in plain ASCII. */
function filteredBytes(bytes: Buffer, redactor: Redactor): { bytes: Buffer; secrets: string[] } {
  const raw = bytes.toString('latin1');
  const secrets = redactor.find(raw).map(({ label }) => label);
  return { bytes: secrets.length > 0 ? Buffer.from(redactor.redact(raw), 'latin1') : bytes, secrets };
}

/** A vault's file with the secrets that someone typed into it filtered. A file that has none keeps its bytes. */
export function withoutSecrets(
  path: string,
  bytes: Buffer,
  rules: ReadingRules,
): { bytes: Buffer; secrets: string[] } {
  const kind = placementOf(path)?.kind;
  const decoded = textOf(bytes, kind !== undefined);
  if (!decoded) return kind ? filteredBytes(bytes, rules.redactor) : { bytes, secrets: [] };
  const text = withUnixLineEnds(decoded.text);
  if (path === SETTINGS_PATH) return filteredSettings(bytes, decoded, rules);
  // Quotation marks in front of a message's lines could hide a key that spans them.
  const found = rules.redactor.find(kind === 'transcript' ? text.replace(/^> ?/gm, '') : text);
  if (found.length === 0) return { bytes, secrets: [] };
  let clean: string;
  try {
    clean = kind ? filteredMarkdown(text, kind === 'transcript', rules) : rules.redactor.redact(text);
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    clean = rules.redactor.redact(text);
  }
  if (clean === text) return { bytes, secrets: [] };
  return { bytes: encodeText({ ...decoded, text: clean }), secrets: found.map(({ label }) => label) };
}

/** A person's own patterns and exceptions would match themselves, and stop working once filtered. */
function filteredSettings(
  bytes: Buffer,
  decoded: DecodedText,
  rules: ReadingRules,
): { bytes: Buffer; secrets: string[] } {
  const builtIn = createRedactor();
  const secrets: string[] = [];
  const text = decoded.text.replace(/^redaction:.*(?:[\r\n]+[ \t-].*)*|^.+/gm, (line) => {
    const found =
      line.startsWith('redaction:') || rules.redactor.find(line).length === 0 ? [] : builtIn.find(line);
    secrets.push(...found.map(({ label }) => label));
    return found.length > 0 ? `# ${builtIn.redact(line)}` : line;
  });
  return { bytes: secrets.length > 0 ? encodeText({ ...decoded, text }) : bytes, secrets };
}
