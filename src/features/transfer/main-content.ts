// An export whose chats cannot be read must not pass for imported because a note or a memory lay beside them.

import { KeepsakeError } from '../../base/errors.js';
import { tryParseJson } from '../../base/json.js';
import { object } from './loose.js';
import { folderOf, type Source, type SourceFile } from './source/source.js';
import { wholeText } from './source/text.js';

const CHAT_FILE =
  /(^|\/)(conversations(-\d+)?\.json|chats\.json|kelivo\.db|rikka_hub\.db|cherrystudio\.sqlite|(gemini|bard)[^/]*\/[^/]*activity\.(json|html))$/i;

/** Whether an app keeps its chats in a file of this name and place. */
export function holdsChats({ path }: SourceFile, { files }: Source): boolean {
  if (!/(^|\/)data\.json$/.test(path)) return CHAT_FILE.test(path);
  return files.some((other) => other.path.startsWith(`${folderOf(path)}Data/`));
}

export const lostChats = (where: string, reason: string): KeepsakeError =>
  new KeepsakeError('invalid', `The chats of this export cannot be read. ${where}: ${reason}`);

/** Throws for a backup of Cherry Studio, which is to be asked only when no chats of that app were found. */
export async function refuseCherryBackup({ files }: Source): Promise<void> {
  const file = files.find(({ path }) => path === 'metadata.json');
  const { appName, version } = object(tryParseJson((await (file && wholeText(file).catch(() => ''))) ?? ''));
  const stored = files.some(({ path }) => /^(IndexedDB\/|Data\/cherrystudio\.sqlite$)/.test(path));
  if (version === undefined || !(appName === 'Cherry Studio' || stored)) return;
  const cause =
    Number(version) <= 6
      ? "Its chats are in Chromium's own database, which Keepsake cannot read. Update Cherry Studio to 2.0 or later, let it move your data, and make a new backup."
      : 'It has no Data/cherrystudio.sqlite with the tables of version 7. Make a new backup, or export the topics as Markdown and import those.';
  throw new KeepsakeError('invalid', `This is a Cherry Studio backup of version ${version}. ${cause}`);
}
