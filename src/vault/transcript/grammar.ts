import { z } from 'zod';
import { messageOf } from '../../base/errors.js';
import { tryParseJson } from '../../base/json.js';
import { parseMoment, startOf } from '../dates.js';
import { FileFault } from '../problems.js';
import { attachmentSchema, type Entry, type Mark, markSchema, ROLES } from './message.js';

// Every line of a message's text starts with ">", and no header or mark does: text cannot forge either.

const HEADER =
  /^\*\*((?:[^\\*]|\\.)*)\*\* · (\w+) · ([^<^]*[^<^ ])(?: <!-- (\{.*\}) -->)? \^([A-Za-z0-9-]+)$/s;
const MARK = /^<!-- mark (\{.*\}) -->$/s;
/** What an editor, git or an encoding would alter or take for a line end. */
const FRAGILE = /(?![\t\n])[\p{Cc}\p{Cs}\u2028\u2029]/u;

const detailsSchema = z.object({
  source_id: z.string().optional(),
  time_unknown: z.boolean().optional(),
  escaped: z.boolean().optional(),
  attachments: z.array(attachmentSchema).optional(),
});

const hex = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
const escapeText = (text: string): string =>
  text.replaceAll('\\', '\\\\').replace(new RegExp(FRAGILE, 'gu'), hex);
const unescapeText = (text: string): string =>
  text.replace(/\\(?:u([0-9a-f]{4})|(.))/gs, (_all, code?: string, plain?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (plain ?? ''),
  );
const commentJson = (value: unknown): string =>
  JSON.stringify(value).replace(/[<>\u007f-\u009f\u2028\u2029]|-(?=-)/g, hex);

export function renderEntry(entry: Entry): string {
  const escaped = FRAGILE.test(entry.text);
  const details = commentJson({
    source_id: entry.sourceId,
    time_unknown: entry.timeUnknown || undefined,
    escaped: escaped || undefined,
    attachments: entry.attachments?.length ? entry.attachments : undefined,
  });
  const speaker = escapeText(entry.speaker)
    .replace(/[*<[`]/g, '\\$&')
    .replaceAll('\n', hex);
  const comment = details === '{}' ? '' : ` <!-- ${details} -->`;
  const lines = (escaped ? escapeText(entry.text) : entry.text).split('\n');
  const quoted = lines.map((line) => (line === '' ? '>' : `> ${line}`)).join('\n');
  return `\n**${speaker}** · ${entry.role} · ${entry.time}${comment} ^${entry.id}\n${quoted}\n`;
}

export function renderMark(mark: Mark): string {
  return `\n<!-- mark ${commentJson(mark)} -->\n`;
}

export interface TranscriptBody {
  entries: Entry[];
  /** For each entry, its lines in the body: the header's index, and the index after its last line. */
  spans: [number, number][];
  marks: Mark[];
  faults: FileFault[];
}

function readHeader(match: RegExpExecArray, zone: string): { entry: Omit<Entry, 'text'>; escaped: boolean } {
  const [, speaker = '', roleName = '', time = '', json, id = ''] = match;
  const role = ROLES.find((name) => name === roleName.toLowerCase());
  if (!role) throw new RangeError(`The role "${roleName}" is none of ${ROLES.join(', ')}.`);
  const details = json === undefined ? {} : detailsSchema.safeParse(tryParseJson(json)).data;
  if (!details) throw new RangeError('The comment in this header is damaged.');
  const entry = {
    id,
    sourceId: details.source_id,
    role,
    speaker: unescapeText(speaker),
    time: startOf(parseMoment(time, zone), zone),
    timeUnknown: details.time_unknown,
    attachments: details.attachments,
  };
  return { entry, escaped: details.escaped ?? false };
}

/** Reads the text below the front matter. A line that fits nowhere is reported, and costs no other message. */
export function parseTranscript(body: string, zone: string, firstLine = 1): TranscriptBody {
  const result: TranscriptBody = { entries: [], spans: [], marks: [], faults: [] };
  const lines = body.split('\n');
  const report = (index: number, cause: string): void =>
    void result.faults.push(new FileFault('transcript', cause, firstLine + index));
  for (let at = 0; at < lines.length; ) {
    const start = at++;
    const line = lines[start]?.trimEnd() ?? '';
    if (line === '' || line.startsWith('#')) continue;
    const mark = MARK.exec(line) && markSchema.safeParse(tryParseJson(line.slice(10, -4))).data;
    if (mark) {
      result.marks.push(mark);
      continue;
    }
    const header = HEADER.exec(line);
    // A formatter may put a blank line between a header and its text.
    if (header && lines[at]?.trim() === '' && lines[at + 1]?.startsWith('>')) at++;
    const from = at;
    while (lines[at]?.startsWith('>')) at++;
    try {
      if (!header)
        throw new RangeError('This is not a message header, and not text under one. It is not read.');
      const { entry, escaped } = readHeader(header, zone);
      const text = lines
        .slice(from, at)
        .map((quoted) => quoted.slice(quoted[1] === ' ' ? 2 : 1))
        .join('\n');
      result.entries.push({ ...entry, text: escaped ? unescapeText(text) : text });
      result.spans.push([start, at]);
    } catch (error) {
      report(start, messageOf(error));
    }
  }
  return result;
}
