// The body of a handoff: one labelled line for each thing, with links to the messages that it came from.
import type { Task } from '../../base/agent-work.js';
import { oneLine } from '../../base/text.js';
import type { Settings } from '../../vault/settings/schema.js';
import { PARTS, reportIn, shortened, takesUp, wording } from './wording.js';

export interface Line {
  part: (typeof PARTS)[number];
  text: string;
  /** The links to the turn's messages. A line that the person added has none. */
  turn: string | undefined;
}

export interface Turn {
  link: string;
  /** Empty when the prompt says nothing of the work. */
  asked: string;
  reply: string;
  files: readonly string[];
  tasks: readonly Task[];
}

const KEPT_TURNS = 4;
const KEPT_UNFINISHED = 6;
const KEPT_FILES = 10;
/** After an "ok", a reply shorter than this that changed no file is small talk. */
const REPORT_CHARS = 60;

export const linksOf = ({ turn }: Line): string[] => turn?.match(/\[\[.*?\]\]/g) ?? [];

/** A line with no label was added by the person, as something to do. */
export function readLines(body: string): Line[] {
  const { en, zh } = wording().labels;
  return body.split('\n').flatMap((line) => {
    const [, said = '', turn] = /^\s*(?:[-*+]\s+)?(.*?)((?:\[\[[^\]]*#\^[^\]]*\]\])+)?\s*$/.exec(line) ?? [];
    const [, label = '', rest = ''] = /^([^:：]*)[:：](.*)$/.exec(said) ?? [];
    const part = PARTS.find((name) =>
      [en[name].toLowerCase(), zh[name]].includes(label.trim().toLowerCase()),
    );
    const text = (part ? rest : said).trim();
    return text === '' || said.startsWith('#') ? [] : { part: part ?? 'unfinished', text, turn };
  });
}

export const labelled = (
  { part, text }: Pick<Line, 'part' | 'text'>,
  language: Settings['language'],
): string => `${wording().labels[language][part]}: ${text}`;

export const writeLines = (lines: readonly Line[], language: Settings['language']): string =>
  lines.map((line) => `- ${labelled(line, language)} ${line.turn ?? ''}`.trimEnd()).join('\n');

/** Of too many turns, the oldest that changed no file goes first. What is unfinished outlasts its turn. */
function trimmed(lines: readonly Line[]): Line[] {
  const turns = [...new Set(lines.filter(({ part }) => part !== 'unfinished').map(({ turn }) => turn))];
  const worked = (turn: Line['turn']): boolean =>
    lines.some((line) => line.turn === turn && (line.part === 'files' || line.part === 'unfinished'));
  const earlier = turns.slice(0, -1).sort((a, b) => Number(worked(a)) - Number(worked(b)));
  const dropped = earlier.slice(0, Math.max(0, turns.length - KEPT_TURNS));
  const open = lines.filter(({ part }) => part === 'unfinished').slice(-KEPT_UNFINISHED);
  return lines.filter((line) =>
    line.part === 'unfinished' ? open.includes(line) : !dropped.includes(line.turn),
  );
}

/** The lines after one more turn. Giving the same turn again replaces it. */
export function withTurn(before: readonly Line[], { link, asked, reply, files, tasks }: Turn): Line[] {
  const report = reportIn(reply);
  const done = report.done.join(' ');
  const listed = (finished: boolean): string[] =>
    tasks.filter((task) => task.done === finished).map(({ text }) => text);
  const told = report.unfinished.filter((item) => !listed(false).some((task) => takesUp(task, item)));
  const open = [...told, ...listed(false)].slice(0, KEPT_UNFINISHED).map((item) => shortened(item, 200));
  if (asked === '' && files.length + open.length === 0 && shortened(done, REPORT_CHARS) === oneLine(done)) {
    const closes = (line: Line): boolean => line.part === 'unfinished' && takesUp(done, line.text);
    if (!before.some(closes)) return [...before];
  }
  // What is said again stands once, in its newer words.
  const dealtWith = [`${done} ${files.length > 0 ? asked : ''}`, open.join(' '), ...listed(true)];
  const kept = before.filter(
    ({ part, text, turn }) =>
      turn !== link && !(part === 'unfinished' && dealtWith.some((said) => takesUp(said, text))),
  );
  const more = files.length > KEPT_FILES ? ` +${files.length - KEPT_FILES}` : '';
  const added: [Line['part'], string][] = [
    ['asked', asked],
    ['done', shortened(done, 360)],
    ['files', files.slice(0, KEPT_FILES).map(oneLine).join(', ') + more],
    ...open.map((item): [Line['part'], string] => ['unfinished', item]),
  ];
  return trimmed([...kept, ...added.flatMap(([part, text]) => (text ? { part, text, turn: link } : []))]);
}
