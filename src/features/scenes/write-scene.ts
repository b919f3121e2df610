import type { View } from '../../access/view.js';
import { oneLine } from '../../base/text.js';
import { dayOf } from '../../vault/dates.js';
import { givenMoment } from '../../vault/day-range.js';
import { messageLink } from '../../vault/links.js';
import type { RecordOf } from '../../vault/record.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import type { Message } from '../../vault/transcript/message.js';
import { createRecord } from '../../vault/write-record.js';
import { domainName, requireText, titleFrom } from '../records/index.js';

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

/** A Scene with evidence and no date of its own takes the day of its first message. */
export function writeScene(view: View, scene: NewScene): Promise<RecordOf<'scene'>> {
  const zone = view.settings.time_zone;
  const body = redactMemory(requireText(scene.content), view.redactor);
  const given = scene.date ? givenMoment('date', scene.date, zone) : undefined;
  const said = scene.evidence?.find((message) => !message.timeUnknown);
  return createRecord(view.vault, {
    kind: 'scene',
    id: scene.id,
    title: oneLine(scene.title ?? '') || titleFrom(body),
    body,
    space: view.space,
    fields: {
      date: given?.time ?? given?.day ?? (said ? dayOf(said.time, zone) : view.today()),
      created: view.now(),
      domain: domainName(scene.domain ?? ''),
      cues: scene.cues?.length ? scene.cues : undefined,
      status: 'active',
      favorite: scene.favorite || undefined,
      evidence: scene.evidence?.length ? scene.evidence.map(messageLink) : undefined,
    },
  });
}
