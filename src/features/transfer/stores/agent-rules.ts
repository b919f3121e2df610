import { dirname } from 'node:path';
import { digest } from '../../../base/hash.js';
import { oneLine } from '../../../base/text.js';
import { splitSections } from '../../../vault/front-matter.js';
import { parseMarkdown } from '../../../vault/markdown.js';
import { plainText } from '../../records/index.js';
import { type Found, type FoundRecord, type InProject, leftOut, type Reading } from '../found.js';
import { nameOf, type SourceFile } from '../source/source.js';
import { wholeText } from '../source/text.js';

export const isRulesFile = (path: string): boolean =>
  /(^|\/)((CLAUDE|AGENTS)(\.local|\.override)?|\.claude\/rules\/.*)\.md$/i.test(path);

/** The first lines that `/init` writes, and a reference to another file. */
const NO_RULE = /^This file provides guidance to .{0,120}$|^@\S+$/;

export interface Rule {
  text: string;
  /** The heading that it stands under. */
  section: string | undefined;
}

/** Each top-level list item or paragraph is a rule. Code, a table, or a list after a colon stays with its sentence. */
export function rulesIn(markdown: string): Rule[] {
  const rules: Rule[] = [];
  let [section, open]: [string | undefined, Rule | undefined] = [undefined, undefined];
  const textOf = ({
    position,
  }: {
    position?: { start: { offset?: number }; end: { offset?: number } };
  }): string => markdown.slice(position?.start.offset, position?.end.offset).trim();
  for (const node of parseMarkdown(markdown).children) {
    const text = textOf(node);
    const introduced = /[:：]\**$/.test(open?.text ?? '');
    if (node.type === 'heading') [section, open] = [oneLine(text.replace(/^#+|\n[=-]+$/g, '')), undefined];
    else if (node.type === 'thematicBreak' || text.startsWith('<!--')) open = undefined;
    else if (
      open &&
      (node.type === 'code' || text.startsWith('|') || (introduced && node.type !== 'paragraph'))
    )
      open.text += `\n\n${text}`;
    else if (node.type === 'list') {
      for (const item of node.children)
        rules.push({ text: textOf(item).replace(/^([-*+]|\d+[.)])\s+/, ''), section });
      open = rules.at(-1);
    } else {
      // Code that stands alone says what it is for only in its heading.
      open = { text: node.type === 'code' && section ? `${section}:\n\n${text}` : text, section };
      rules.push(open);
    }
  }
  return rules.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}

/** A rule waits for the person's approval, as any key memory does. */
export function suggestedRule(source: string, text: string, reason: string, project: InProject): FoundRecord {
  const sourceId = `#${digest(JSON.stringify([project.standIn ?? project.directory, plainText(text)]), 12)}`;
  const fields = { status: 'pending', target: 'key', reason };
  return {
    type: 'record',
    kind: 'suggestion',
    source,
    sourceId,
    body: text,
    fields,
    unique: true,
    ...project,
  };
}

/** The directory that the person names, else the one that the file is in. `~/.claude` and `~/.codex` hold rules for everywhere. */
function directoryOf({ onDisk }: SourceFile, { directories, source }: Reading): string | undefined {
  if (directories.length === 1 && (source.kind !== 'folder' || !onDisk)) return directories[0];
  return onDisk && dirname(onDisk).replace(/[\\/]\.(claude|codex)([\\/]rules([\\/].*)?)?$/, '');
}

export async function* readRules(file: SourceFile, reading: Reading): AsyncGenerator<Found> {
  const directory = directoryOf(file, reading);
  const rules = rulesIn(splitSections(await wholeText(file)).body);
  if (directory === undefined)
    yield {
      type: 'note',
      text: `The rules of ${file.path} are suggested for every project. To keep them to one, name it with --project DIR.`,
    };
  for (const { text, section } of rules)
    yield NO_RULE.test(text)
      ? leftOut('lines that only introduce a file of rules, or name another')
      : suggestedRule('rules', text, [nameOf(file.path), section].filter(Boolean).join(' › '), { directory });
  yield { type: 'note', text: 'Rules arrive as suggestions. "keepsake review" approves them.' };
}
