// What other assistants have written down about the person. Each statement becomes a fact.

import { digest } from '../../../base/hash.js';
import { isObject } from '../../../base/json.js';
import { oneLine } from '../../../base/text.js';
import { sentences } from '../../../search/passages.js';
import { splitSections } from '../../../vault/front-matter.js';
import { plainText } from '../../records/index.js';
import { eachItem, type JsonFormat, soundItems } from '../chats/chat-format.js';
import { type Found, type FoundRecord, leftOut, type Reading, skipped } from '../found.js';
import { type Loose, object, objects, string } from '../loose.js';
import { bareName, nameOf, type SourceFile } from '../source/source.js';
import { wholeText } from '../source/text.js';
import { firstMoment } from '../times.js';
import { rulesIn } from './agent-rules.js';

export interface SavedMemory {
  text: string | undefined;
  /** When it was last written, as the source spells it. */
  time?: unknown;
  /** Whom it is about, if not the person. */
  about?: string | undefined;
  /** It held in one of the app's projects only, and so stays out of the profile. */
  narrow?: boolean;
}

/** Newest first, so that an older one finds what has replaced it. Its words name it: apps renumber and rewrite these. */
export function factsFrom(source: string, memories: readonly SavedMemory[], zone: string): FoundRecord[] {
  return memories
    .map(({ text = '', time, about, narrow }): FoundRecord => {
      const moment = firstMoment(zone, time);
      const fields = { date: moment?.time ?? moment?.day, about, in_profile: !narrow };
      const sourceId = `#${digest(`${about ?? ''} ${plainText(text)}`, 12)}`;
      return { type: 'record', kind: 'fact', source, sourceId, body: oneLine(text), fields, unique: true };
    })
    .filter(({ body }) => /[\p{L}\p{N}]/u.test(body))
    .sort((a, b) => (Date.parse(String(b.fields?.date)) || 0) - (Date.parse(String(a.fields?.date)) || 0));
}

const BOLD_HEADING = /^[ \t]*(\*{1,2}|_{1,2})([^*_\n]{1,60})\1:?[ \t]*$/gm;
/** A sentence that begins so cannot be understood without the one before. */
const GOES_ON = /^\s*(this|that|these|those|it|such)\b|^\s*[这那它]/i;

/** Each sentence of an account in Markdown, without its headings. */
function statementsIn(markdown: unknown): string[] {
  const account = (string(markdown) ?? '').replaceAll('\u00a0', ' ');
  return rulesIn(account.replace(BOLD_HEADING, '\n# $2\n')).flatMap(({ text }) => {
    const statements: string[] = [];
    for (const sentence of sentences(text.replace(/^\[\w+\]\s+|\*\*/g, '')))
      statements.push(GOES_ON.test(sentence) ? (statements.pop() ?? '') + sentence : sentence);
    return statements;
  });
}

function memoryFile({ path, content, updated_at: time }: Loose): SavedMemory[] {
  const about = String(path).includes('/people/') ? bareName(String(path)) : undefined;
  const narrow = String(path).includes('/projects/');
  return statementsIn(splitSections(string(content) ?? '').body).map((text) => ({
    text,
    time,
    about,
    narrow,
  }));
}

/** `memories.json` in the export of Claude.ai. */
export const claudeMemories: JsonFormat = {
  name: "Claude.ai's memory",
  matches: (item) => 'conversations_memory' in item || isObject(item.project_memories),
  comesLast: () => true,
  read: eachItem(({ conversations_memory, project_memories, memory_files }, { zone }) => {
    const ofProjects = Object.values(object(project_memories)).flatMap(statementsIn);
    const memories = [
      ...statementsIn(conversations_memory).map((text) => ({ text })),
      ...objects(memory_files).flatMap(memoryFile),
      ...ofProjects.map((text) => ({ text, narrow: true })),
    ];
    return factsFrom('claude', memories, zone);
  }),
};

const entriesIn = (item: Loose): Loose[] =>
  typeof item.memory === 'string' ? [item] : objects(item.results ?? item.memories);

/** What mem0's `get_all` answers, with or without its `results`. */
export const mem0: JsonFormat = {
  name: 'mem0',
  matches: (item) =>
    entriesIn(item).some(
      (entry) => typeof entry.memory === 'string' && ('id' in entry || 'created_at' in entry),
    ),
  async *read(items, _file, { zone }) {
    const [entries, faults]: [Loose[], Found[]] = [[], []];
    for await (const item of soundItems(items, faults))
      for (const entry of entriesIn(item)) entries.push(entry);
    const users = new Set(entries.flatMap(({ user_id }) => string(user_id) ?? []));
    if (users.size > 1)
      return yield skipped('', `It holds the memories of ${users.size} users. Export those of one user_id.`);
    const memories = entries.map((entry) => ({
      text: string(entry.memory),
      time: entry.updated_at ?? entry.created_at,
    }));
    yield* factsFrom('mem0', memories, zone);
    yield leftOut('memories with no words in them', memories.filter(({ text }) => !text?.trim()).length);
    yield* faults;
  },
};

const LIST_ITEM =
  /^\s*(?:[-*+•·]\s+|\d{1,4}(?:[.)]\s+|、\s*))?(?:\[(?<time>\d{4}-\d\d-\d\d)\]\s*[.:-]?\s*)?(?<text>.*)$/;
/** Headings, fences, and the title and buttons that are copied along from the app's page. */
const NO_MEMORY =
  /^\s*(#|```|---|$)|[:：]\s*$|^\W*((saved|manage) memor(y|ies)|model set context|delete( all)?|(已)?保存的记忆|(全部)?删除)\W*$/i;
/** ChatGPT writes of "User", or leaves the subject out: "Is vegetarian", "Prefers tea". */
const OF_THE_USER = /^((The u|[Uu])ser('s|’s)? |用户|(?!This|Thanks|Yes|Its|His|As )[A-Z][a-z]*s [a-zA-Z\d])/;
const LEAST_SHARE_OF_THE_USER = 0.6;

function listed(text: string): SavedMemory[] {
  const lines = text.split('\n').filter((line) => !NO_MEMORY.test(line));
  return lines.map((line) => ({ text: undefined, ...LIST_ITEM.exec(line)?.groups }));
}

/** Whether a file that was named alone is a list of ChatGPT's saved memories. */
export function isMemoryList({ path }: SourceFile, head: string): boolean {
  const texts = listed(head).map(({ text = '' }) => text);
  const named = /memories|记忆/i.test(nameOf(path) + head.trimStart().split('\n', 1)[0]);
  const ofUser = texts.filter((text) => OF_THE_USER.test(text)).length;
  if (named && /\.txt$/i.test(path)) return texts.length > 0;
  return ofUser >= (named ? 1 : 3) && ofUser >= texts.length * LEAST_SHARE_OF_THE_USER;
}

/** One memory a line. */
export async function* readMemoryList(
  file: SourceFile,
  source: string,
  { zone }: Reading,
): AsyncGenerator<Found> {
  yield* factsFrom(source, listed(splitSections(await wholeText(file)).body), zone);
}
