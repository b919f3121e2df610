import type { View } from '../../access/view.js';
import { KeepsakeError } from '../../base/errors.js';
import { oneLine } from '../../base/text.js';
import { messageLink, recordLink } from '../../vault/links.js';
import type { VaultRecord } from '../../vault/record.js';
import { redactMemory } from '../../vault/redaction/redactor.js';
import { createRecord, updateRecord } from '../../vault/write-record.js';
import { requireText } from '../records/index.js';
import { MAILBOX_STATES } from './kinds.js';
import { type EventRecord, promotedSceneId, sceneOf } from './protection.js';

export const SHELVES = [...MAILBOX_STATES, 'promoted'] as const;
export type Shelf = (typeof SHELVES)[number];

export interface SceneDraft {
  title?: string | undefined;
  body?: string | undefined;
  cues?: readonly string[] | undefined;
}

export const shelfOf = (view: View, event: EventRecord): Shelf =>
  sceneOf(view, event) ? 'promoted' : event.fields.mailbox;

/**
 * Makes a Scene with the Event's evidence, in one write; the Event stops surfacing because the Scene covers it.
 * Any machine derives the same id, so a second promotion returns the first one's Scene.
 */
export async function promote(view: View, event: EventRecord, given: SceneDraft): Promise<VaultRecord> {
  const made = sceneOf(view, event);
  if (made?.status === 'deleted')
    throw new KeepsakeError(
      'conflict',
      `This Event became the Scene ${made.id}, which was deleted. Restore that.`,
    );
  if (made) return made;
  if (event.status !== 'active')
    throw new KeepsakeError('conflict', `This Event is ${event.status}, so it cannot become a Scene.`);
  const draft = event.fields.scene_draft;
  const cues = given.cues ?? draft?.cues ?? event.cues;
  const evidence = event.evidence.map(({ id = '', path = '' }) => messageLink({ id, path }));
  const scene = await createRecord(view.vault, {
    kind: 'scene',
    id: promotedSceneId(event),
    title: oneLine(given.title ?? draft?.title ?? '') || event.title,
    body: redactMemory(requireText(given.body ?? draft?.body ?? event.body), view.redactor),
    space: event.space,
    project: event.project,
    fields: {
      date: event.date,
      created: view.now(),
      domain: view.asWritten(event).domain,
      cues: cues.length > 0 ? cues : undefined,
      status: 'active',
      promoted_from: recordLink(event),
      evidence: evidence.length > 0 ? evidence : undefined,
    },
  });
  // Without evidence there is nothing for the Scene to cover.
  if (evidence.length === 0) await updateRecord(view.vault, event, { fields: { surface: false } });
  return scene;
}
