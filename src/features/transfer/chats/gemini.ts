import { MINUTE_MS } from '../../../base/clock.js';
import { clip, oneLine } from '../../../base/text.js';
import { type Found, type FoundChat, type FoundMessage, leftOut, type Reading } from '../found.js';
import { type Loose, objects, string, strings } from '../loose.js';
import { epochOf } from '../times.js';
import { type JsonFormat, soundItems } from './chat-format.js';
import { fileCalled, paragraphs } from './content.js';

/** Takeout lists single exchanges. A pause of this length begins another conversation. */
const PAUSE_MS = 30 * MINUTE_MS;
const TITLE_CHARS = 60;
const PROMPTED = /^Prompted\s/;

/** What stands before each prompt, in the account's language: the opening that all answered entries share. */
function labelOf(entries: readonly Loose[]): string {
  const titles = entries.filter(({ safeHtmlItem }) => safeHtmlItem).map(({ title }) => string(title) ?? '');
  const candidates = [/^[^:：\n]{1,30}[:：]\s*/, /^\S{1,30}\s/].map(
    (form) => form.exec(titles[0] ?? '')?.[0],
  );
  const shared = candidates.find((label) => label && titles.every((title) => title.startsWith(label)));
  return (titles.length > 1 && shared) || '';
}

function exchangeOf(entry: Loose, prompt: string, answer: string, reading: Reading): FoundMessage[] {
  const { time } = entry;
  const files = new Set([...strings(entry.attachedFiles), ...strings(entry.imageFile)]);
  const attachments = [...files].map((name) => ({ name, content: fileCalled(reading, name) }));
  const asked: FoundMessage = { role: 'user', time, text: prompt, attachments };
  return answer ? [asked, { role: 'assistant', speaker: 'Gemini', time, text: answer }] : [asked];
}

/** `My Activity/Gemini Apps/MyActivity.json` of Google Takeout. */
export const gemini: JsonFormat = {
  name: 'Gemini',
  matches: ({ title, time, header, products, safeHtmlItem }) =>
    Boolean(title && time) &&
    (Array.isArray(safeHtmlItem) || /^(gemini|bard)\b/i.test(strings(products ?? header)[0] ?? '')),
  async *read(items, _file, reading) {
    const { NodeHtmlMarkdown } = await import('node-html-markdown');
    // Words are archived as they were shown, with no backslashes added.
    const never: [RegExp, string] = [/(?!)/, ''];
    const markdown = new NodeHtmlMarkdown({ bulletMarker: '-', globalEscape: never, lineStartEscape: never });
    const [entries, faults]: [Loose[], Found[]] = [[], []];
    for await (const entry of soundItems(items, faults)) entries.push(entry);
    const label = labelOf(entries);
    const timed = entries.map((entry) => ({ entry, at: epochOf(entry.time) })).sort((a, b) => a.at - b.at);
    let [chat, lastMs]: [FoundChat | undefined, number] = [undefined, 0];
    for (const { entry, at } of timed) {
      const title = string(entry.title) ?? '';
      const opening = PROMPTED.exec(title)?.[0] ?? (title.startsWith(label) ? label : '');
      const answer = paragraphs(
        objects(entry.safeHtmlItem).map(({ html }) => markdown.translate(string(html) ?? '')),
      );
      if (!opening && !answer) {
        yield leftOut('activities that are no prompt');
        continue;
      }
      const prompt = title.slice(opening.length);
      if (!chat || at - lastMs > PAUSE_MS) {
        if (chat) yield chat;
        const head = {
          source: 'gemini',
          conversation: String(entry.time),
          title: clip(oneLine(prompt), TITLE_CHARS),
        };
        chat = { type: 'chat', ...head, messages: [] };
      }
      chat.messages.push(...exchangeOf(entry, prompt, answer, reading));
      lastMs = at;
    }
    if (chat) yield chat;
    yield* faults;
  },
};
