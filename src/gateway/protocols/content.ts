import { clip } from '../../base/text.js';
import type { SentFile } from '../../features/conversations/index.js';
import type { Dialect } from './dialect.js';
import { type Json, objectIn, objectsIn, textIn } from './loose.js';

// A message's content is a string or a list of parts in all three protocols.

const isText = ({ type }: Json): boolean =>
  type === 'text' || type === 'input_text' || type === 'output_text';

export function textOf(content: unknown, between = '\n'): string {
  if (typeof content === 'string') return content;
  return objectsIn(content)
    .filter(isText)
    .map(({ text }) => textIn(text))
    .join(between);
}

function fileAt(url: string, type: string): SentFile {
  const [head, stated] = /^data:([^;,]*)[^,]*;base64,/i.exec(url.slice(0, 200)) ?? [];
  if (head) return { type: stated || type, base64: url.slice(head.length) };
  // The query of an address often holds a signature.
  return { type, ...(url && { name: clip(url.replace(/[?#].*/s, ''), 200) }) };
}

export function fileOf(part: Json): SentFile | undefined {
  const [source, file] = [objectIn(part.source), { ...part, ...objectIn(part.file) }];
  switch (part.type) {
    case 'image_url':
    case 'input_image':
      return fileAt(textIn(part.image_url) || textIn(objectIn(part.image_url).url), 'image/*');
    case 'image':
    case 'document': {
      const type = textIn(source.media_type) || (part.type === 'image' ? 'image/*' : 'application/pdf');
      const data = textIn(source.data);
      const base64 = source.type === 'text' ? Buffer.from(data).toString('base64') : data;
      const title = textIn(part.title);
      return {
        ...(data ? { type, base64 } : fileAt(textIn(source.url), type)),
        ...(title && { name: title }),
      };
    }
    case 'file':
    case 'input_file': {
      const [data, name] = [textIn(file.file_data), textIn(file.filename)];
      const bare = data !== '' && !data.startsWith('data:');
      const sent = bare
        ? { base64: data }
        : fileAt(data || textIn(file.file_url), 'application/octet-stream');
      return { ...sent, ...(name && { name }) };
    }
    case 'input_audio': {
      const { format, data } = objectIn(part.input_audio);
      return { type: `audio/${textIn(format)}`, base64: textIn(data) };
    }
    default:
      return undefined;
  }
}

export const filesOf = (content: unknown): SentFile[] =>
  objectsIn(content).flatMap((part) => fileOf(part) ?? []);

/** The message with a text before the person's own. The client's parts, and their cache marks, are not touched. */
export function withTextFirst({ protocol, textPart }: Dialect, entry: Json, text: string): Json {
  const { content } = entry;
  // Anthropic's clients turn a string into a part and back as their cache mark moves on.
  if (typeof content === 'string' && protocol !== 'anthropic')
    return { ...entry, content: `${text}\n\n${content}` };
  const parts = typeof content === 'string' ? [{ type: textPart, text: content }] : objectsIn(content);
  const at = parts.findLastIndex(({ type }) => type === 'tool_result') + 1;
  return { ...entry, content: parts.toSpliced(at, 0, { type: textPart, text }) };
}

/** Instructions, as a string or as parts, with a text after them. */
export function withTextLast(content: unknown, text: string): unknown {
  if (Array.isArray(content)) return [...content, { type: 'text', text }];
  return textIn(content) === '' ? text : `${content}\n\n${text}`;
}

export function withTextChanged(entry: Json, change: (text: string) => string): Json {
  const { content } = entry;
  if (typeof content === 'string') return { ...entry, content: change(content) };
  const parts = objectsIn(content).map((part) =>
    isText(part) ? { ...part, text: change(textIn(part.text)) } : part,
  );
  return { ...entry, content: parts };
}
