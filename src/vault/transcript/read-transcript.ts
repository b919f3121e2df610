import { readFrontMatter } from '../front-matter.js';
import { stemOf } from '../layout.js';
import { FileFault, type Problem } from '../problems.js';
import type { ReadingRules } from '../read-record.js';
import { MAIN_SPACE } from '../record.js';
import type { Redactor } from '../redaction/redactor.js';
import { flag, mapping, text, word } from '../schemas/values.js';
import { parseTranscript } from './grammar.js';
import {
  type Attachment,
  type ConversationHead,
  type Entry,
  type Mark,
  type Message,
  messagesOf,
} from './message.js';

export interface TranscriptFile {
  path: string;
  head: ConversationHead;
  /** The machine that appends to this file. */
  device: string | undefined;
  chars: number;
  messages: Message[];
  marks: Mark[];
}

const MAX_PROBLEMS_A_FILE = 5;

const headSchema = mapping({
  source: text.default('manual'),
  space: word.default(MAIN_SPACE),
  conversation: text.optional(),
  project: text.optional(),
  title: text.optional(),
  device: text.optional(),
  imported: flag.optional(),
});

export function redactAttachments(attachments: readonly Attachment[], { redact }: Redactor): Attachment[] {
  return attachments.map((item) => ({
    ...item,
    ...(item.name && { name: redact(item.name) }),
    ...(item.transcription && { transcription: redact(item.transcription) }),
  }));
}

export function redactEntry<T extends Omit<Entry, 'id'>>(entry: T, redactor: Redactor): T {
  return {
    ...entry,
    speaker: redactor.redact(entry.speaker),
    text: redactor.redact(entry.text),
    attachments: entry.attachments && redactAttachments(entry.attachments, redactor),
  };
}

/** One pass over them all nearly always shows that no message needs one of its own. */
const maySpillSecret = (entries: readonly Entry[], redactor: Redactor): boolean =>
  redactor.find(entries.map((entry) => `${entry.speaker}\n${entry.text}`).join('\n')).length > 0;

/**
 * A sound file after whole lines were added to it, as every turn of a chat does. `undefined` unless they are sound
 * entries and marks after a blank line, which cannot change how the lines above are read.
 */
export function readAppended(
  old: TranscriptFile,
  added: string,
  { zone, redactor }: ReadingRules,
): TranscriptFile | undefined {
  if (!added.startsWith('\n') || /[\0\r]/.test(added)) return undefined;
  const { entries, marks, faults } = parseTranscript(added, zone);
  if (faults.length > 0 || maySpillSecret(entries, redactor) || old.messages.some(({ isLost }) => isLost))
    return undefined;
  return {
    ...old,
    chars: old.chars + added.length,
    messages: old.messages.concat(messagesOf(structuredClone(entries), old.head, old.path)),
    marks: old.marks.concat(marks),
  };
}

/** `undefined` for a file that is not in the transcript grammar at all. `source` has `\n` line ends. */
export function readTranscript(
  path: string,
  source: string,
  { zone, redactor }: ReadingRules,
): { file: TranscriptFile; problems: Problem[] } | undefined {
  const matter = readFrontMatter(source);
  const { entries: cut, spans, marks, faults } = parseTranscript(matter.body, zone, matter.bodyLine);
  // A string that was cut from the file would keep all the file's text in memory, so what stays is copied.
  const entries = structuredClone(cut);
  if (entries.length + marks.length === 0 && matter.values.device === undefined) return undefined;
  const keys = headSchema.safeParse(matter.values);
  if (!keys.success) {
    const key = String(keys.error.issues[0]?.path[0]);
    throw new FileFault('invalid_value', `${key}: ${keys.error.issues[0]?.message}`, matter.lineOf(key));
  }
  const { device, conversation = stemOf(path), title, ...rest } = structuredClone(keys.data);
  const head = { ...rest, conversation, title: title && redactor.redact(title) };
  const suspect = maySpillSecret(entries, redactor);
  const redacted = entries.map((entry, index) => {
    const clean = suspect ? redactEntry(entry, redactor) : entry;
    if (clean.text !== entry.text || clean.speaker !== entry.speaker) {
      const line = matter.bodyLine + (spans[index]?.[0] ?? 0);
      faults.unshift(new FileFault('secret', 'This message holds a secret. It is served filtered.', line));
    }
    return clean;
  });
  return {
    file: { path, head, device, chars: source.length, messages: messagesOf(redacted, head, path), marks },
    problems: faults.slice(0, MAX_PROBLEMS_A_FILE).map((fault) => fault.at(path)),
  };
}
