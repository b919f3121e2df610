// Setting things aside on request. That can be undone, so plain words and an agent's call are enough for it.
import type { View } from '../../access/view.js';
import { derivedId } from '../../vault/ids.js';
import type { RecordOf } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { createRecord } from '../../vault/write-record.js';
import { askedIn } from './asking.js';
import { meantBy } from './matter.js';
import { type Selection, withReplies } from './select.js';

export function setAside(
  view: View,
  id: string,
  chosen: Selection,
  askedIn?: string,
): Promise<RecordOf<'forget_request'>> {
  const set_aside = [...chosen.records, ...withReplies(view.for('upkeep'), chosen.messages)].map(
    (item) => item.id,
  );
  return createRecord(view.vault, {
    kind: 'forget_request',
    id,
    title: 'Asked to forget',
    body: '',
    space: view.space,
    fields: { created: view.now(), asked_in: askedIn, set_aside: [...new Set(set_aside)] },
  });
}

/** The request's own exchange goes with the matter, since the reply may well repeat it. */
export async function heed(view: View, messages: readonly Message[]): Promise<void> {
  for (const message of messages.filter(({ role }) => role === 'user')) {
    const inProject = message.head.project !== undefined;
    const asked = askedIn(message.text, inProject);
    const before = view
      .around(message, 2, 0)
      .findLast(({ role, id }) => role === 'user' && id !== message.id);
    if (!asked && askedIn(before?.text ?? '', inProject)?.reach !== 'next') continue;
    const meant = asked ? await meantBy(view, message, asked) : { records: [], messages: [] };
    const chosen = { ...meant, messages: [...meant.messages, message] };
    await setAside(
      view.inSpace(message.head.space),
      derivedId('forget_request', message.id),
      chosen,
      message.id,
    );
  }
}
