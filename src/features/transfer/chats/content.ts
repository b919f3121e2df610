import { z } from 'zod';
import { dataFile } from '../../../vault/data-file.js';
import { ROLES, type Role } from '../../../vault/transcript/message.js';
import type { FoundAttachment, Reading } from '../found.js';
import { array, object, objects, string } from '../loose.js';
import { nameOf, type Source, type SourceFile } from '../source/source.js';

const roleNames = dataFile('role-names.yaml', z.record(z.enum(ROLES), z.array(z.string())));
const TEXT_BLOCKS = new Set(['text', 'input_text', 'output_text', 'main_text']);

export function roleNamed(name: unknown): Role | undefined {
  const word = String(name).normalize('NFKC').trim().toLowerCase();
  return ROLES.find((role) => roleNames()[role].includes(word));
}

/** Only the two sides of a conversation are archived from an app's export. */
export function sideNamed(name: unknown): 'user' | 'assistant' | undefined {
  const role = roleNamed(name);
  return role === 'user' || role === 'assistant' ? role : undefined;
}

export const paragraphs = (texts: readonly (string | undefined)[]): string =>
  texts.filter((text) => text?.trim()).join('\n\n');

/** The spoken words of a content that is a string or a list of typed blocks. */
export function spokenText(content: unknown): string {
  if (!Array.isArray(content)) return string(content) ?? '';
  return paragraphs(
    array(content).map((part) => {
      const { type = 'text', text } = object(part);
      return string(part) ?? (TEXT_BLOCKS.has(String(type).trim().toLowerCase()) ? string(text) : undefined);
    }),
  );
}

const namedFiles = new WeakMap<Source, Map<string, SourceFile>>();

/** The file of the export that has this name, or whose name starts with this id. */
export function fileCalled({ source }: Reading, name: string | undefined): SourceFile | undefined {
  const files =
    namedFiles.get(source) ??
    new Map(
      source.files.flatMap((file) => {
        const own = nameOf(file.path);
        return [own, /^file[-_][A-Za-z0-9]+/.exec(own)?.[0] ?? own].map((key) => [key, file] as const);
      }),
    );
  namedFiles.set(source, files);
  return name ? files.get(name) : undefined;
}

/** A file that a message gives inline, or by a path on the device that made the export. Nothing is fetched. */
export function attachmentAt(reading: Reading, address: string, name?: string): FoundAttachment {
  const [header, type] = /^data:([\w/+.-]+);base64,/.exec(address) ?? [];
  if (header) return { name, type, content: Buffer.from(address.slice(header.length), 'base64') };
  const own = nameOf(address.replaceAll('\\', '/').replace(/[?#].*/, ''));
  // Only the folders of uploads: a backup's settings hold keys, whatever a message may point to.
  const file = fileCalled(reading, own);
  const uploaded = file && /(^|\/)(uploads?|images|files)\//i.test(file.path);
  return { name: name ?? own, content: uploaded ? file : undefined };
}

/** The images among content blocks, in OpenAI's and Anthropic's shapes. */
export function imagesIn(content: unknown, reading: Reading): FoundAttachment[] {
  return objects(content).flatMap(({ type, image_url, source }) => {
    const { media_type, data } = object(source);
    const inline = type === 'image' && data ? `data:${media_type};base64,${data}` : undefined;
    const address = string(object(image_url).url) ?? string(image_url) ?? inline;
    return address?.startsWith('data:image/') ? attachmentAt(reading, address) : [];
  });
}
