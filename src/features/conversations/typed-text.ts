import { z } from 'zod';
import { withoutReasoning } from '../../base/reasoning.js';
import { dataFile } from '../../vault/data-file.js';
import type { SentFile } from './sent-files.js';

const patterns = (flags: string) => z.array(z.string().transform((source) => new RegExp(source, flags)));

/** Matches a code fence too, in the first group, so that what is inside one can be left alone. */
function elements(tags: string[]): RegExp {
  const element = String.raw`<(${tags.join('|')})(?:\s[^<>]*?)?(?:/>|>(?:(?!<\2[\s>])[\s\S])*?</\2>)`;
  return new RegExp(`(\`\`\`[\\s\\S]*?\`\`\`)|${element}[ \\t]*\\n*`, 'gi');
}

const apps = dataFile(
  'chat-apps.yaml',
  z.object({
    tags: z.array(z.string()).transform(elements),
    documents: patterns('gim'),
    templates: patterns('i'),
    notices: patterns('i'),
    errands: patterns('i'),
    heartbeats: patterns('i'),
    everywhere: z.object({ errands: patterns('i'), heartbeats: patterns('i') }),
  }),
);

const OPENING_CHARS = 600;
const opensWith = (known: RegExp[], text: string): boolean =>
  known.some((pattern) => pattern.test(text.slice(0, OPENING_CHARS).trimStart()));

export const isNotice = (text: string): boolean => apps().notices.some((notice) => notice.test(text));

function withoutTemplate(text: string, template: RegExp): string {
  const { command, typed } = template.exec(text)?.groups ?? { typed: text };
  return [command, typed].filter(Boolean).join(' ');
}

/** What the person typed, and the documents that their app pasted in. A plain message comes back unchanged. */
export function typedIn(message: string): { text: string; files: SentFile[] } {
  const { tags, documents, templates } = apps();
  const files: SentFile[] = [];
  if (isNotice(message)) return { text: '', files };
  let text = templates.reduce(withoutTemplate, message);
  for (const document of documents)
    for (const { 0: whole, groups: { name, body = '' } = {} } of [...text.matchAll(document)]) {
      files.push({ name, type: 'text/plain', base64: Buffer.from(body).toString('base64') });
      text = text.replace(whole, '');
    }
  if (text.includes('<')) text = text.replace(tags, (_whole, fence?: string) => fence ?? '');
  return { text: text === message ? text : text.trim(), files };
}

/** A reply without the reasoning that some servers put at its start, or injected context that it echoes. */
export function keptIn(reply: string): string {
  const text = withoutReasoning(reply).replace(/<keepsake_context>[\s\S]*?<\/keepsake_context>/g, '');
  return text === reply ? text : text.trim();
}

/** Whether an app wrote this to get a title, a summary or the like. `coding` is for a coding agent's messages. */
export const isErrand = (text: string, coding = false): boolean =>
  opensWith(apps().everywhere.errands, text) || (!coding && opensWith(apps().errands, text));

export const isHeartbeat = (text: string, coding = false): boolean =>
  opensWith(apps().everywhere.heartbeats, text) || (!coding && opensWith(apps().heartbeats, text));
