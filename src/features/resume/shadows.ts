import { z } from 'zod';
import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { oneLine } from '../../base/text.js';
import { dataFile } from '../../vault/data-file.js';
import { recordLink } from '../../vault/links.js';
import { byNewest, type RecordOf, type VaultRecord } from '../../vault/record.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';
import { titleFrom } from '../records/index.js';

const SECTIONS = ['user_view', 'self_view', 'recent_events'] as const;
type Section = (typeof SECTIONS)[number];
export type Sections = Record<Section, string>;
export type Shadow = RecordOf<'shadow'>;

const named = z.object({ user_view: z.string(), self_view: z.string(), recent_events: z.string() });
const headings = dataFile('shadows.yaml', z.object({ en: named, zh: named }));

function sectionOpenedBy(line: string): Section | undefined {
  const heading = /^#{1,6}\s+(.+?)[\s:：#]*$/.exec(line)?.[1]?.toLowerCase();
  const languages = Object.values(headings());
  return SECTIONS.find((section) => languages.some((names) => names[section].toLowerCase() === heading));
}

/** Text under no known heading counts as what happened. */
export function sectionsOf(body: string): Sections {
  const sections: Sections = { user_view: '', self_view: '', recent_events: '' };
  let current: Section = 'recent_events';
  for (const line of body.split('\n')) {
    const opened = sectionOpenedBy(line);
    if (opened) current = opened;
    else sections[current] += `${line}\n`;
  }
  for (const section of SECTIONS) sections[section] = sections[section].trim();
  return sections;
}

export function renderSections(view: View, sections: Sections): string {
  const escaped = (text: string): string =>
    text.replace(/^#.*/gm, (line) => (sectionOpenedBy(line) ? `\\${line}` : line));
  return SECTIONS.filter((section) => sections[section] !== '')
    .map((section) => `## ${headings()[view.settings.language][section]}\n\n${escaped(sections[section])}`)
    .join('\n\n');
}

/** Newest first. */
export function shadowsIn(view: View): Shadow[] {
  return view.list('shadow').sort(byNewest);
}

export interface WholeShadow extends Sections {
  /** For each view that this shadow left blank, the id of the earlier one that it is taken from. */
  inherited_from: Partial<Sections>;
}

/** A blank view is that of the latest earlier shadow of the space that has one. What happened never carries over. */
export function withInherited(shadow: Shadow, newestFirst: readonly Shadow[]): WholeShadow {
  const whole: WholeShadow = { ...sectionsOf(shadow.body), inherited_from: {} };
  const earlier = newestFirst
    .slice(newestFirst.indexOf(shadow) + 1)
    .filter(({ space }) => space === shadow.space);
  for (const view of ['user_view', 'self_view'] as const) {
    const origin = whole[view] === '' && earlier.find(({ body }) => sectionsOf(body)[view] !== '');
    if (!origin) continue;
    whole[view] = sectionsOf(origin.body)[view];
    whole.inherited_from[view] = origin.id;
  }
  return whole;
}

export interface NewShadow {
  id: string;
  window: string | undefined;
  title: string | undefined;
  sections: { [S in Section]?: string | undefined };
  scenes: readonly VaultRecord[];
}

/** A window has one shadow. Writing it again replaces the sections that are given. */
export function writeShadow(view: View, shadow: NewShadow): Promise<Shadow> {
  const given = SECTIONS.flatMap((section) => {
    const text = shadow.sections[section]?.trim();
    return text ? [[section, redactMemory(text, view.redactor)] as const] : [];
  });
  const [first] = given;
  if (!first) throw new KeepsakeError('invalid', 'Give user_view, self_view or recent_events.');
  const merged = (body: string): string =>
    renderSections(view, { ...sectionsOf(body), ...Object.fromEntries(given) });
  const title = oneLine(shadow.title ?? '');
  const window = shadow.window && view.redactor.redact(shadow.window).trim();
  const scenes = shadow.scenes.length > 0 ? { scenes: shadow.scenes.map(recordLink) } : {};
  return view.vault.writer.inTurn(`shadow ${window}`, () => {
    const stamp = { date: view.today(), created: view.now() };
    const known = shadowsIn(view).find(
      ({ space, fields }) => window && fields.window === window && space === view.space,
    );
    if (known)
      return updateRecord(view.vault, known, ({ body }) => ({
        body: merged(body),
        fields: { ...(title && { title }), ...stamp, ...scenes },
      }));
    return createRecord(view.vault, {
      kind: 'shadow',
      id: shadow.id,
      title: title || titleFrom((given.at(-1) ?? first)[1]),
      body: merged(''),
      space: view.space,
      fields: { ...stamp, window, ...scenes },
    });
  });
}
