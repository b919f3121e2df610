// Making records again without what is forgotten, and taking its words out of links and file names.
import { linksIn } from '../../access/record-indexes.js';
import type { View } from '../../access/view.js';
import { readIfPresent } from '../../base/files.js';
import { mergeFile } from '../../sync/merge/file.js';
import { fileInside } from '../../vault/containment.js';
import { newRecordPath } from '../../vault/layout.js';
import { type Link, messageLink, recordLink } from '../../vault/links.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import { scrubbed, scrubbedPath, withoutNames } from '../../vault/scrub.js';
import { conversationKey } from '../../vault/transcript/message.js';
import { updateRecord } from '../../vault/write-record.js';
import { type LedgerContext, rewriteWithout } from '../events/index.js';
import { dropForgottenTurns } from '../handoffs/index.js';

/** The new file comes first, so that no text is ever absent. One that is there already is merged with it. */
async function move(
  { vault }: View,
  from: string,
  to: string,
  change = (bytes: Buffer): Buffer | null => bytes,
): Promise<void> {
  const read = readIfPresent(fileInside(vault.root, from));
  const bytes = read && change(read);
  if (bytes)
    await vault.writer.write(to, (there) => (there ? mergeFile(to, undefined, there, bytes).bytes : bytes));
  await vault.writer.write(from, (now) => (now && read?.equals(now) ? null : undefined));
}

/** Returns the record's path, which for an Event follows its new title. */
export async function rebuild(events: LedgerContext, record: VaultRecord): Promise<string> {
  const { view } = events;
  const { vault } = view;
  const stays = ({ id = '' }: Link): boolean => !vault.forgotten.has(id);
  if (isKind(record, 'event')) {
    const { kind, id, title, date = view.today(), path } = await rewriteWithout(events, record);
    const fitting = newRecordPath({ kind, id, title, day: date });
    if (title === record.title || vault.reader.knows(fitting)) return path;
    await move(view, path, fitting);
    return fitting;
  }
  if (isKind(record, 'arc')) {
    const unwritten = { written: undefined, written_by: undefined, material_hashes: undefined };
    await updateRecord(vault, record, { body: '', fields: unwritten }, record.rev);
  } else if (isKind(record, 'handoff')) await dropForgottenTurns(view, record);
  else if (isKind(record, 'mood'))
    await updateRecord(vault, record, ({ fields }) => ({
      fields: { readings: fields.readings.filter(({ replies }) => replies.every((id) => stays({ id }))) },
    }));
  else {
    const evidence = record.evidence.filter(stays).map(({ id = '', path = '' }) => messageLink({ id, path }));
    await updateRecord(vault, record, {
      fields: {
        evidence: evidence.length > 0 ? evidence : undefined,
        quote: undefined,
        ...(isKind(record, 'fact', 'person') &&
          !stays(record.fields.learnt_from ?? {}) && { learnt_from: undefined }),
      },
    });
  }
  return record.path;
}

/** Renames the transcripts whose names are forgotten, and returns their old paths. */
export async function renameTranscripts(view: View): Promise<string[]> {
  const { forgotten, writer } = view.vault;
  const files = view.conversations().flatMap(({ files }) => files);
  const named = files.filter(({ path }) => scrubbedPath(path, forgotten) !== path);
  for (const { head, path } of named)
    await writer.inTurn(conversationKey(head), () =>
      move(view, path, scrubbedPath(path, forgotten), (bytes) => scrubbed(path, bytes, forgotten)),
    );
  return named.map(({ path }) => path);
}

/** Takes forgotten file names out of the links of other records. Returns the paths that changed. */
export async function mendLinks(view: View, skip: ReadonlySet<string>): Promise<string[]> {
  const { forgotten, writer } = view.vault;
  const tells = (text: string): boolean => withoutNames(text, forgotten) !== text;
  const holders = [...view.records()].filter(
    ({ id, body, evidence, fields }) =>
      !skip.has(id) &&
      ((body.includes('[[') && tells(body)) ||
        [...evidence, ...linksIn(fields)].some(({ id = '', path = '' }) => tells(recordLink({ id, path })))),
  );
  for (const { path } of holders)
    await writer.write(path, (current) => current && scrubbed(path, current, forgotten));
  return holders.map(({ path }) => path);
}
