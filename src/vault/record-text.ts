import { lineEndOf, withUnixLineEnds } from './encoding.js';
import { splitSections } from './front-matter.js';
import { patchYaml, renderYaml } from './yaml-patch.js';

export type Fields = Readonly<Record<string, unknown>>;

/** A body as the catalog holds it: `\n` line ends, and no blank lines around it. */
export function cleanBody(body: string): string {
  return withUnixLineEnds(body)
    .replaceAll('\0', '')
    .replace(/^\s*\n/, '')
    .trimEnd();
}

export function renderRecord(fields: Fields, body: string): string {
  const text = cleanBody(body);
  return `---\n${renderYaml(fields)}---\n${text}${text && '\n'}`;
}

/** Replaces the lines that differ, so that those around them keep their own line ends. */
function patchBody(old: string, body: string, eol: string): string {
  const lead = /^\s*[\r\n]/.exec(old)?.[0] ?? '';
  const core = old.slice(lead.length).trimEnd();
  const tail = old.slice(lead.length + core.length);
  const ends = new Map(
    [...core.matchAll(/([^\r\n]*)(\r\n?|\n)/gy)].map(([, line = '', end = eol]) => [line, end] as const),
  );
  const lines = cleanBody(body).split('\n');
  const text = lines.map((line, i) =>
    i < lines.length - 1 ? line + ((line && ends.get(line)) || eol) : line,
  );
  return lead + text.join('') + (core === '' && tail === '' ? eol : tail);
}

/** Changes the given keys (`undefined` removes one) and the body, and no other byte of the file's text. */
export function patchRecord(text: string, fields: Fields, body?: string): string {
  const eol = lineEndOf(text);
  const sections = splitSections(text);
  let { yaml } = sections;
  for (const [key, value] of Object.entries(fields)) yaml = patchYaml(yaml, [key], value, eol);
  const nextBody = body === undefined ? sections.body : patchBody(sections.body, body, eol);
  const closing = sections.closing || '---';
  const gap = /[\r\n]$/.test(closing) || (nextBody === '' && sections.closing !== '') ? '' : eol;
  return (sections.opening || `---${eol}`) + yaml + closing + gap + nextBody;
}
