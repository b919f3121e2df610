import { z } from 'zod';
import { inert, wrapContext } from '../../recall/wrapper.js';
import { dataFile } from '../../vault/data-file.js';
import type { Settings } from '../../vault/settings/schema.js';
import { type ResumeItem, renderResumeItem } from './packet.js';

const phrases = z.object({ memory: z.string(), before: z.string(), after: z.string() });
const wording = dataFile('resume-history.yaml', z.object({ en: phrases, zh: phrases }));

function item(role: 'developer' | 'user' | 'assistant', text: string) {
  const type = role === 'assistant' ? 'output_text' : 'input_text';
  return { type: 'message', role, content: [{ type, text: text.toWellFormed() }] };
}

/** A resume packet as items for `thread/inject_items`. Codex drops other roles, so those go in as memories. */
export function codexHistory(packet: readonly ResumeItem[], language: Settings['language']) {
  const { memory, before, after } = wording()[language];
  const note = (text: string) => item('developer', wrapContext(text, language));
  const spoken = ({ role }: ResumeItem): boolean => role === 'user' || role === 'assistant';
  const messages = packet
    .filter(spoken)
    .map(({ role, body_md }) => item(role === 'user' ? 'user' : 'assistant', inert(body_md)));
  return [
    ...packet.filter((one) => !spoken(one)).map((one) => note(`${memory}\n${renderResumeItem(one)}`)),
    ...(messages.length > 0 ? [note(before), ...messages, note(after)] : []),
  ];
}
