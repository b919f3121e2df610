import { isUtf8 } from 'node:buffer';
import { lineAt } from '../base/text.js';
import type { CatalogFile } from './catalog.js';
import { decodeText, withUnixLineEnds } from './encoding.js';
import { revisionOf } from './ids.js';
import { placementOf } from './layout.js';
import { FileFault, type Problem } from './problems.js';
import { type ReadingRules, readRecord } from './read-record.js';
import { readAppended, readTranscript, type TranscriptFile } from './transcript/read-transcript.js';

/** What one file gives the catalog and the archive. A broken or empty file gives neither. */
export interface FileContent {
  record?: CatalogFile;
  transcript?: TranscriptFile;
  problems: Problem[];
}

export const MAX_FILE_BYTES = 16 << 20;
const LINE_END = 0x0a;

export function tooLarge(path: string): Problem {
  return { path, code: 'too_large', message: `The file is over ${MAX_FILE_BYTES >> 20} MB. Split it.` };
}

function secretProblems(path: string, text: string, rules: ReadingRules): Problem[] {
  const findings = rules.redactor.find(text);
  const [first] = findings;
  if (!first) return [];
  const labels = [...new Set(findings.map(({ label }) => label))].join(', ');
  const cause = `The file holds a secret (${labels}). It is served filtered. Remove it, or list it under redaction.exceptions.`;
  return [new FileFault('secret', cause, lineAt(text, first.start)).at(path)];
}

/** What `readContent` would give, if the file is a transcript that has only grown since an earlier reading. */
export function readGrowth(
  { content, size, rev }: { content: FileContent; size: number; rev: string },
  bytes: Buffer,
  rules: ReadingRules,
): FileContent | undefined {
  if (!content.transcript || content.problems.length > 0 || bytes[size - 1] !== LINE_END) return undefined;
  if (!isUtf8(bytes) || revisionOf(bytes.subarray(0, size)) !== rev) return undefined;
  const transcript = readAppended(content.transcript, bytes.toString('utf8', size), rules);
  return transcript && { transcript, problems: [] };
}

/** Reads a file's bytes as whatever its path makes it. Touches no disk, and reports rather than throws. */
export function readContent(
  path: string,
  bytes: Buffer,
  rules: ReadingRules,
  rev = revisionOf(bytes),
): FileContent {
  const placement = placementOf(path);
  if (!placement) return { problems: [] };
  if (bytes.length > MAX_FILE_BYTES) return { problems: [tooLarge(path)] };
  let text = '';
  try {
    text = withUnixLineEnds(decodeText(bytes).text);
    if (text.trim() === '') return { problems: [] };
    const transcript = placement.kind === 'transcript' ? readTranscript(path, text, rules) : undefined;
    if (transcript) return { transcript: transcript.file, problems: transcript.problems };
    const isOwnNote = rules.ownNotes.has(path.normalize('NFC'));
    const kind = placement.kind === 'transcript' || isOwnNote ? 'document' : placement.kind;
    // A ledger holds only ids and hashes, which no pattern may alter.
    const secrets = kind === 'settlement' ? [] : secretProblems(path, text, rules);
    const file = {
      path,
      rev,
      kind,
      project: isOwnNote ? undefined : placement.project,
      text,
      filter: secrets.length > 0,
    };
    const { problems, ...record } = readRecord(file, rules);
    return { record, problems: [...problems, ...secrets] };
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    const problem = error.at(path);
    problem.message = rules.redactor.redact(problem.message);
    return { problems: [problem, ...secretProblems(path, text, rules)] };
  }
}
