import { z } from 'zod';
import type { View } from '../../access/view.js';
import { type AgentWork, MAX_WORK_ITEMS } from '../../base/agent-work.js';
import { routeByWording } from '../../recall/route.js';
import { dayOf } from '../../vault/dates.js';
import { derivedId } from '../../vault/ids.js';
import { messageLink, parseLink } from '../../vault/links.js';
import { byNewest, type RecordOf } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';
import { filesTouched, type Project } from '../projects/index.js';
import { choseOld, type Reversal, reversalsIn } from '../records/index.js';
import { type Line, labelled, linksOf, readLines, withTurn, writeLines } from './lines.js';
import { isResuming, requestIn, wording } from './wording.js';

export const workInput = z
  .object({
    files: z.array(z.string()).max(MAX_WORK_ITEMS).default([]),
    tasks: z
      .array(z.object({ text: z.string(), done: z.boolean().default(false) }))
      .max(MAX_WORK_ITEMS)
      .default([]),
  })
  .prefault({})
  .describe("For the handoff: the files that the turn changed, and the host's task list");

const idsOf = (line: Line): string[] => linksOf(line).map((link) => parseLink(link).id ?? '');
const evidenceOf = (lines: readonly Line[]): string[] => [...new Set(lines.flatMap(linksOf))];

/** The newest that any device has written for the view's project and branch, without the turns that it may not tell. */
function latest(place: View): { record: RecordOf<'handoff'>; lines: Line[] } | undefined {
  const view = place.for('profile');
  const [record] = view
    .list('handoff')
    .filter((one) => view.project !== undefined && view.owns(one))
    .sort((a, b) => b.fields.written_ms - a.fields.written_ms || byNewest(a, b));
  const mayTell = (line: Line): boolean => idsOf(line).every((id) => view.message(id));
  return record && { record, lines: readLines(record.body).filter(mayTell) };
}

/**
 * The handoff as a model reads it: the last turn, what is unfinished, then the turns before. An earlier turn
 * is left out when a later one gives up what it chose, or when it no longer `holds`.
 */
export function handoffIn(
  view: View,
  holds: (asked: Message) => boolean,
): { id: string; entries: string[] } | undefined {
  const found = latest(view);
  if (!found) return undefined;
  const { language, time_zone } = view.settings;
  const told = found.lines.filter(({ part }) => part !== 'unfinished');
  const reversals: Reversal[] = [];
  const [last, ...earlier] = [...new Set(told.map(({ turn }) => turn))].reverse().flatMap((turn, age) => {
    const lines = told.filter((line) => line.turn === turn);
    const message = lines[0] && view.message(idsOf(lines[0])[0] ?? '');
    const isReversed = reversals.some((reversal) => choseOld(reversal, message?.text ?? ''));
    if (age > 0 && message && (isReversed || !holds(message))) return [];
    reversals.push(...reversalsIn(message?.text ?? ''));
    const day = message ? `${dayOf(message.time, time_zone)} ` : '';
    return day + lines.map((line) => labelled(line, language)).join(' | ');
  });
  const open = found.lines.filter(({ part }) => part === 'unfinished').map(({ text }) => text);
  const unfinished =
    open.length > 0 ? labelled({ part: 'unfinished', text: open.join(' | ') }, language) : [];
  return { id: found.record.id, entries: [last ?? [], unfinished, earlier].flat() };
}

/** After an archived turn in a project. Each device has a file of its own, so that two never clash. */
export async function updateHandoff(
  view: View,
  project: Project | undefined,
  exchange: readonly Message[],
  work: AgentWork,
): Promise<void> {
  const [first] = exchange;
  const { vault, branch, space, settings } = view;
  if (!first || view.project === undefined) return;
  const textOf = (wanted: Message['role']): string =>
    exchange.findLast(({ role }) => role === wanted)?.text ?? '';
  const prompt = textOf('user');
  const sinceMs = Math.max(first.at, latest(view)?.record.fields.written_ms ?? 0);
  const turn = {
    link: exchange.map(messageLink).join(''),
    asked: isResuming(prompt) || routeByWording(prompt, settings)?.kept === false ? '' : requestIn(prompt),
    reply: textOf('assistant'),
    files: project ? await filesTouched(project, work.files, sinceMs) : [],
    tasks: work.tasks.map(({ text, done }) => ({ text: view.redactor.redact(text), done })),
  };
  const id = derivedId('handoff', space, view.project, branch ?? '', view.device);
  await vault.writer.inTurn(`handoff ${id}`, async () => {
    const previous = latest(view);
    const lines = withTurn(previous?.lines ?? [], turn);
    const body = writeLines(lines, settings.language);
    if (lines.length === 0 || body === previous?.record.body) return;
    const fields = {
      date: view.now(),
      written_ms: view.clock.now(),
      status: 'active',
      branches: branch === undefined ? undefined : [branch],
      evidence: evidenceOf(lines),
    };
    const own = view.for('upkeep').get(id);
    const title = `${wording().labels[settings.language].title} ${branch ?? ''}`.trim();
    await (own
      ? updateRecord(vault, own, { fields, body })
      : createRecord(vault, { kind: 'handoff', id, title, body, space, project: view.project, fields }));
  });
}

/** Takes out the lines of the turns that are forgotten. */
export async function dropForgottenTurns(view: View, record: RecordOf<'handoff'>): Promise<void> {
  const lines = readLines(record.body).filter(
    (line) => !idsOf(line).some((id) => view.vault.forgotten.has(id)),
  );
  await updateRecord(view.vault, record, {
    fields: { evidence: evidenceOf(lines) },
    body: writeLines(lines, view.settings.language),
  });
}
