// What `init` says and asks about a folder that has notes already.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { KeepsakeError } from '../base/errors.js';
import { ask, hasTerminal } from './ask.js';
import { say } from './output.js';

const LISTED_FOLDERS = 20;
const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

function describe(notes: readonly { path: string; kind: string }[]): string[] {
  const folders = new Map<string, { count: number; kinds: Set<string> }>();
  for (const { path, kind } of notes) {
    const name = /^[^/]*\//.exec(path)?.[0] ?? './';
    const { count, kinds } = folders.get(name) ?? { count: 0, kinds: new Set<string>() };
    folders.set(name, { count: count + 1, kinds: kind === 'document' ? kinds : kinds.add(kind) });
  }
  const lines = [...folders]
    .sort(([, a], [, b]) => b.kinds.size - a.kinds.size || b.count - a.count)
    .map(([name, { count, kinds }]) => {
      const shared = `; Keepsake will keep its own ${[...kinds].join(' and ')} records beside them`;
      return `  ${name}  ${count} ${count === 1 ? 'document' : 'documents'}${kinds.size > 0 ? shared : ''}`;
    });
  return [
    'Your notes stay as they are. They become documents: found by search, and not brought up unasked.',
    ...lines.slice(0, LISTED_FOLDERS),
    ...(lines.length > LISTED_FOLDERS ? [`  and ${lines.length - LISTED_FOLDERS} more folders`] : []),
  ];
}

/** Says what the folder's notes will be, and returns the folders that are to join automatic recall. */
export async function adopt(root: string, given: string[] | undefined): Promise<string[] | undefined> {
  const { inExistingFolders } = await import('../vault/containment.js');
  const { notesIn } = await import('../vault/own-notes.js');
  const notes = isFolder(root) ? notesIn(root) : [];
  const offers = notes.length > 0 && !given;
  if (notes.length > 0) say(describe(notes).join('\n'));
  const question = 'Folders to bring up in chats unasked, with commas ("." for all; Enter for none): ';
  const answer = offers && hasTerminal() ? await ask(question) : '';
  if (answer === undefined) throw new KeepsakeError('invalid', 'Nothing was changed.');
  const folders = (given ?? answer.split(/[,，]/))
    .map((name) =>
      name
        .trim()
        .replaceAll('\\', '/')
        .replace(/^\.\/(?=.)|\/+$/g, ''),
    )
    .filter(Boolean);
  for (const name of folders)
    if (name !== '.' && !isFolder(join(root, inExistingFolders(root, `${name}/note.md`), '..')))
      throw new KeepsakeError('invalid', `recall: ${root} has no folder "${name}". Nothing was changed.`);
  if (folders.length > 0) say(`Notes in ${folders.join(', ')} can be brought up unasked.`);
  else if (offers) say(`To have a folder's notes recalled in chats: keepsake config recall.folders FOLDER`);
  return folders.length > 0 ? folders : undefined;
}
