import { z } from 'zod';
import { dataFile } from '../vault/data-file.js';
import type { Settings } from '../vault/settings/schema.js';

const labels = dataFile('context.yaml', z.object({ en: z.string(), zh: z.string() }));

/** Disarms anything that could pass for one of the wrappers' tags, however it is spaced or cased. */
export function inert(text: string): string {
  return text.replace(
    /[<＜](?=[\s\p{Cf}]*[/／]?[\s\p{Cf}]*keepsake[\s\p{Cf}_-]*(?:context|guidance))/giu,
    '‹',
  );
}

/** Text for a prompt, marked as remembered material. Nothing in it can close the wrapper. */
export function wrapContext(text: string, language: Settings['language']): string {
  return `<keepsake_context>\n${labels()[language]}\n\n${inert(text)}\n</keepsake_context>`;
}

/** Keepsake's own advice, which stands apart from anything remembered. */
export const wrapGuidance = (text: string): string => `<keepsake_guidance>\n${text}\n</keepsake_guidance>`;

/** A message without what was once added to it. */
export function withoutContext(text: string): string {
  return text.includes('<keepsake_context>')
    ? text.replace(/\s*<(keepsake_(?:context|guidance))>(?:(?!<\1>)[\s\S])*?<\/\1>\s*/g, '\n').trim()
    : text;
}
