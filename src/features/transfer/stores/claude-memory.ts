import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readFrontMatter } from '../../../vault/front-matter.js';
import { slug } from '../../../vault/layout.js';
import { type Found, type InProject, leftOut, type Reading } from '../found.js';
import { object, string } from '../loose.js';
import { jsonItems } from '../source/json-items.js';
import { bareName, diskFile, folderOf, nameOf, type SourceFile } from '../source/source.js';
import { wholeText } from '../source/text.js';
import { rulesIn, suggestedRule } from './agent-rules.js';

// Claude Code keeps `projects/<directory, with dashes>/memory/`: an index, `MEMORY.md`, and a file for each topic.

const source = 'claude-memory';
const TYPED = /^\s*---[ \t]*\n[\s\S]*?^\s*type: *["']?(user|feedback|project|reference)\b/m;
const INDEX_LINE = /^\[[^\]]*\]\([^)]*\.md\)/;
const LINES_TRIED = 20;

const fullPath = ({ path, onDisk }: SourceFile, { source: { name } }: Reading): string =>
  onDisk?.replaceAll('\\', '/') ?? `${name}/${path}`;

export function isClaudeMemory(file: SourceFile, head: string, reading: Reading): boolean {
  const path = fullPath(file, reading);
  if (/(^|\/)(-|[A-Z]--)[^/]*\/memory\/[^/]+\.md$/.test(path)) return true;
  if (TYPED.test(head) && /^name:/m.test(head) && /^description:/m.test(head)) return true;
  const index = `${folderOf(file.path)}MEMORY.md`;
  if (file.path === index) return true;
  return /(^|\/)memory\/[^/]+$/.test(path) && reading.source.files.some((other) => other.path === index);
}

/** The directories that the sessions beside the memory folder ran in. */
async function loggedDirectories({ onDisk }: SourceFile): Promise<string[]> {
  const folder = onDisk && dirname(dirname(onDisk));
  const log = folder && readdirSync(folder).find((name) => name.endsWith('.jsonl'));
  if (!folder || !log) return [];
  let tried = 0;
  for await (const { value } of jsonItems(diskFile(join(folder, log), log, { size: 0 }), 'lines')) {
    const directory = string(object(value).cwd);
    if (directory || ++tried === LINES_TRIED) return directory ? [directory] : [];
  }
  return [];
}

/** Dashes cannot be turned back into a path, so candidates are turned into dashes. */
async function projectOf(file: SourceFile, reading: Reading): Promise<InProject> {
  const { directories, knownDirectories } = reading;
  const [, dashed] = /(?:^|\/)((?:-|[A-Z]--)[^/]*)\/memory\/[^/]+$/.exec(fullPath(file, reading)) ?? [];
  if (!dashed) return { directory: directories.length === 1 ? directories[0] : undefined };
  const candidates = [
    ...directories,
    ...knownDirectories,
    ...(await loggedDirectories(file).catch(() => [])),
  ];
  const directory = candidates.find((path) => path.replace(/[^A-Za-z0-9]/g, '-') === dashed);
  const alone =
    directories.length === 1 && !reading.source.files.some(({ path }) => path.includes('/memory/'));
  return {
    directory: directory ?? (alone ? directories[0] : undefined),
    standIn: `claude-${slug(dashed.slice(-40))}`,
  };
}

export async function* readClaudeMemory(file: SourceFile, reading: Reading): AsyncGenerator<Found> {
  const project = await projectOf(file, reading);
  const { values, body } = readFrontMatter(await wholeText(file));
  const type = values.type ?? object(values.metadata).type;
  if (project.standIn && !project.directory)
    yield {
      type: 'note',
      text: `No directory matches this memory folder, so it arrives as the project "${project.standIn}". To match it, now or later, import with --project DIR.`,
    };
  if (nameOf(file.path) === 'MEMORY.md' && !type) {
    for (const { text, section } of rulesIn(body))
      yield INDEX_LINE.test(text)
        ? leftOut('lines of an index that only point to another note')
        : suggestedRule(source, text, ['MEMORY.md', section].filter(Boolean).join(' › '), project);
  } else if (body.trim() === '') yield leftOut('empty notes');
  else if (type === 'feedback')
    yield suggestedRule(source, body.trim(), string(values.description) ?? nameOf(file.path), project);
  else {
    const home = project.standIn ?? project.directory;
    const kind = type === 'user' ? 'user' : home ? 'project' : 'memory';
    const [title, summary] = [string(values.name) ?? bareName(file.path), string(values.description)];
    const sourceId = `${project.standIn ?? ''}/${nameOf(file.path)}`;
    yield {
      type: 'record',
      kind,
      source,
      sourceId,
      title,
      body,
      fields: { summary },
      unique: true,
      ...(kind === 'project' && project),
    };
  }
}
