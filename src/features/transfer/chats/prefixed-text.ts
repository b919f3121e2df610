import type { Names } from '../../../vault/settings/schema.js';
import type { Role } from '../../../vault/transcript/message.js';
import { type Found, type FoundMessage, leftOut } from '../found.js';
import { groupBy } from '../loose.js';
import { bareName, type SourceFile } from '../source/source.js';
import { numberedLines } from '../source/text.js';
import { MACHINERY } from './chat-format.js';
import { roleNamed } from './content.js';
import { openingOf } from './plain-messages.js';
import { dateSpeller } from './stamps.js';

const STAMP = String.raw`[[(（【]([^\])）】]{0,40}\d[^\])）】]{0,40})[\])）】]`;
const DAY = String.raw`\d{4}[-/年.]\d\d?[-/月.]\d\d?日?|\d\d?[/.]\d\d?[/.]\d\d(?:\d\d)?(?=,? \d\d?:\d\d)`;
const BARE_STAMP = String.raw`((?:${DAY})(?:(?:,? |T)\d\d?:\d\d(?::\d\d)?(?:Z|[+-]\d\d:\d\d|\s?[AaPp][Mm]\b)?)?)`;
const STAMP_ALONE = new RegExp(String.raw`^\s*${BARE_STAMP}\s*$`);
const NAME = String.raw`([\p{L}][\p{L}\p{N} ._-]{0,23}?)`;
/** `User: …`, `**User:** …`, `[time] User: …`, `User (time): …` and `You said:`. */
const PREFIX = new RegExp(
  String.raw`^ {0,3}(?:#{1,6} )?(?:(?:${STAMP}|${BARE_STAMP})\s*(?:- )?)?\*{0,2}${NAME}(?: said| ?说)?\*{0,2}\s*(?:${STAMP})?\*{0,2}\s*[:：](?:\*\*(?=\s|$))?[ \t\u3000]*`,
  'u',
);
/** `## User`, `**User**` or `[User]` alone on a line. */
const HEADING = new RegExp(
  String.raw`^(?:#{1,6} +|\*\*|[[【])${NAME}(?:\*\*|[\]】])?\s*(?:${STAMP})?\s*$`,
  'u',
);
/** The headings of browser extensions that export chats. Elsewhere these words are no speakers. */
const EXPORTED: Speakers = new Map([
  ['prompt', 'user'],
  ['response', 'assistant'],
]);
const EXPORTED_HEADING = /^#{1,3} +(prompt|response) *[:：]\s*$/i;
const FENCE = /^\s*(```|~~~)/;
/** A rule below a turn, and the line with which an exporter signs. */
const FOOTER = /\n\s*\n-{3,}\s*(Powered by \[.*\)\s*)?$/;
const CLOCK_ALONE = /^\d\d?:\d\d(:\d\d)?\s*([ap]m)?$/i;
/** A title and a few lines about the chat may come before it. More than that makes it a note. */
const MAX_PREAMBLE_LINES = 6;
const MAX_EXPORT_PREAMBLE_LINES = 12;

/** By lower-case name. */
export type Speakers = ReadonlyMap<string, Role>;

function labelOf(line: string): { name: string; time: string | undefined; text: string } | undefined {
  const [prefix, before, bare, name, after] = PREFIX.exec(line) ?? [];
  if (prefix && name)
    return { name: name.trim(), time: before ?? bare ?? after, text: line.slice(prefix.length) };
  const [, heading, time] = HEADING.exec(line) ?? [];
  return heading ? { name: heading.trim(), time, text: '' } : undefined;
}

/** Who speaks in a text that starts like this, or `undefined` if it is not a chat of two sides. */
export function speakersIn(head: string, names: Names): Speakers | undefined {
  const lines = head.replace(/^```[\s\S]*?^```/gm, '').split('\n');
  const filled = lines.filter((line) => line.trim());
  const headings = filled.map((line) => EXPORTED_HEADING.exec(line)?.[1]?.toLowerCase());
  const first = headings.indexOf('prompt');
  if (first !== -1 && first <= MAX_EXPORT_PREAMBLE_LINES && headings.includes('response', first))
    return EXPORTED;
  const labels = filled.map((line) => labelOf(line)?.name.toLowerCase());
  const speakers = new Map<string, Role>();
  const counted = [...groupBy(labels.filter(Boolean), String)].sort(([, a], [, b]) => b.length - a.length);
  for (const [name] of counted) {
    const own = (['user', 'assistant'] as const).find((side) => names[side]?.toLowerCase() === name);
    const role = own ?? roleNamed(name);
    if (role && role !== 'tool') speakers.set(name, role);
  }
  const missing = (['user', 'assistant'] as const).filter((side) => ![...speakers.values()].includes(side));
  // One side may go by a name of its own, if it answers about as often as the other speaks.
  const [stranger, turns = []] = counted.find(([name]) => !speakers.has(name)) ?? [];
  const known = labels.filter((name) => name && speakers.has(name)).length;
  if (missing[0] && missing.length === 1 && stranger && turns.length >= Math.max(2, known / 2))
    speakers.set(stranger, missing[0]);
  else if (missing.length > 0) return undefined;
  return labels.findIndex((name) => name && speakers.has(name)) <= MAX_PREAMBLE_LINES ? speakers : undefined;
}

/** Text in which each turn starts with its speaker. A label inside a code fence starts none. */
export async function* readPrefixedText(file: SourceFile, speakers: Speakers): AsyncGenerator<Found> {
  const turns: FoundMessage[] = [];
  let [fenced, day, title, preamble] = [false, '', '', 0];
  for await (const [, line] of numberedLines(file)) {
    const label =
      fenced || (speakers === EXPORTED && !EXPORTED_HEADING.test(line)) ? undefined : labelOf(line);
    const role = label && speakers.get(label.name.toLowerCase());
    const last = turns.at(-1);
    const dated = new RegExp(BARE_STAMP).exec(role ? (label.time ?? '') : last ? '' : line)?.[0];
    day = dated?.split(/,? |T/)[0] ?? day;
    if (label && role) {
      const time = CLOCK_ALONE.test(label.time ?? '') ? day && `${day} ${label.time}` : (label.time ?? dated);
      const speaker = /^(you|me|我|user|human|用户|assistant|助手|ai|prompt|response)$/i.test(label.name)
        ? undefined
        : label.name;
      turns.push({ role, speaker, time: time ?? (last ? undefined : day), text: label.text });
    } else if (last?.text === '' && speakers === EXPORTED && STAMP_ALONE.test(line)) last.time = line.trim();
    else if (last) last.text += `\n${line}`;
    else if (title === '' && /^# /.test(line)) title = line.slice(2).trim();
    else if (line.trim()) preamble++;
    if (FENCE.test(role ? label.text : line) && line.split('```').length !== 3) fenced = !fenced;
  }
  const spelt = dateSpeller(turns.map(({ time }) => String(time)));
  const messages = turns
    .filter(({ role }) => role !== 'system')
    .map((turn) => ({
      ...turn,
      time: turn.time && spelt(String(turn.time)),
      text: turn.text.replace(FOOTER, '').trim(),
    }));
  yield leftOut(MACHINERY, turns.length - messages.length);
  yield leftOut('lines above the first speaker', preamble);
  const conversation = openingOf(messages);
  yield { type: 'chat', source: 'text', conversation, title: title || bareName(file.path), messages };
}
