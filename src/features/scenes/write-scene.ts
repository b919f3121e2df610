import type { Scope } from '../../access/scope.js';
import { KeepsakeError } from '../../base/errors.js';
import { clip, oneLine } from '../../base/text.js';
import { sentences } from '../../search/passages.js';
import { dayOf } from '../../vault/dates.js';
import { givenMoment } from '../../vault/day-range.js';
import { messageLink } from '../../vault/links.js';
import type { RecordOf } from '../../vault/record.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import type { Message } from '../../vault/transcript/message.js';
import type { Vault } from '../../vault/vault.js';
import { createRecord } from '../../vault/write-record.js';

export interface NewScene {
  id?: string | undefined;
  content: string;
  title?: string | undefined;
  cues?: readonly string[] | undefined;
  date?: string | undefined;
  domain?: string | undefined;
  favorite?: boolean | undefined;
  evidence?: readonly Message[];
}

const TITLE_CHARS = 40;

/** The first words of a redacted text, for a record that was given no title. */
export function titleFrom(content: string): string {
  const first =
    sentences(content.slice(0, 2000)).find((sentence) => /[\p{L}\p{N}]/u.test(sentence)) ?? content;
  const line = oneLine(first.replace(/^#+\s/, '')).replace(/[.。]$/, '');
  const short = clip(line, TITLE_CHARS);
  // Neither half a word nor half a marker.
  return short === line ? line : short.replace(/\s*\[Filtered:[^\]]*$|(?<=.{20})\s\S{0,15}$/, '…');
}

/** A domain as it is stored. Any word is allowed: the list in the settings only guides tagging. */
export function domainName(written: string): string | undefined {
  return oneLine(written).toLowerCase() || undefined;
}

export function requireText(content: string): string {
  if (content.replaceAll('\0', '').trim() !== '') return content;
  throw new KeepsakeError('invalid', 'content: Give the text to remember.');
}

/** A Scene with evidence and no date of its own takes the day of its first message. */
export function writeScene(vault: Vault, scope: Scope, scene: NewScene): Promise<RecordOf<'scene'>> {
  const zone = vault.settings.time_zone;
  const body = redactMemory(requireText(scene.content), vault.redactor);
  const given = scene.date ? givenMoment('date', scene.date, zone) : undefined;
  const said = scene.evidence?.find((message) => !message.timeUnknown);
  return createRecord(vault, {
    kind: 'scene',
    id: scene.id,
    title: oneLine(scene.title ?? '') || titleFrom(body),
    body,
    space: scope.space,
    fields: {
      date: given?.time ?? given?.day ?? (said ? dayOf(said.time, zone) : vault.today()),
      created: vault.now(),
      domain: domainName(scene.domain ?? ''),
      cues: scene.cues?.length ? scene.cues : undefined,
      status: 'active',
      favorite: scene.favorite || undefined,
      evidence: scene.evidence?.length ? scene.evidence.map(messageLink) : undefined,
    },
  });
}
