import { readFrontMatter } from '../../../vault/front-matter.js';
import { type Found, leftOut, type Reading } from '../found.js';
import { string } from '../loose.js';
import type { SourceFile } from '../source/source.js';
import { wholeText } from '../source/text.js';
import { datesOf } from '../times.js';
import { DELETED, statusOf } from './companion-tables.js';
import { SEREIN_KINDS } from './serein-backup.js';

export const isSereinMarkdown = (head: string): boolean =>
  /^\s*---[ \t]*\n/.test(head) &&
  [/^"?kind"?: *"?(scene|event|narrative)\b/m, /^"?lifecycle"?:/m, /^"?revision"?:/m].every((key) =>
    key.test(head),
  );

/** One file of Serein's Markdown export. Its id is the one that the backup has, so neither repeats the other. */
export async function* readSereinMarkdown(file: SourceFile, { zone }: Reading): AsyncGenerator<Found> {
  const { values, body } = readFrontMatter(await wholeText(file));
  const [kind, sourceId] = [SEREIN_KINDS.get(values.kind), string(values.id)];
  if (!kind || !sourceId) throw new RangeError('Its front matter lacks a kind or an id.');
  if (values.lifecycle === 'deleted') return yield leftOut(DELETED);
  const fields = { ...datesOf(zone, undefined, values.created_at), status: statusOf(values.lifecycle) };
  yield { type: 'record', kind, source: 'serein', sourceId, title: string(values.title), body, fields };
  yield {
    type: 'note',
    text: "Serein's Markdown export has no cues, evidence, relations or diaries. If you have its backup, import that instead.",
  };
}
