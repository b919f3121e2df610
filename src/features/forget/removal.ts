import type { View } from '../../access/view.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import { approvedId } from '../suggestions/index.js';

/** Everything that goes. */
export interface Removal {
  records: VaultRecord[];
  messages: Message[];
  /** Files that only they refer to. */
  attachments: string[];
}

/** Adds what cannot stay without the given things: their conflict files and Tracks, and attachments that nothing else has. */
export function removalOf(
  view: View,
  records: readonly VaultRecord[],
  messages: readonly Message[],
  rebuilt: readonly VaultRecord[] = [],
): Removal {
  const all = new Set(records);
  for (const record of records.length > 0 ? view.records() : [])
    if (record.conflictOf && records.some((one) => one === view.resolve(record.conflictOf ?? {})))
      all.add(record);
  // An approved suggestion holds the same words as what it made.
  for (const suggestion of view.ofKind('suggestion'))
    if (records.some(({ id }) => id === approvedId(suggestion.id))) all.add(suggestion);
  // So does a fact that was learnt from a memory, with no message behind either.
  for (const learnt of records.length > 0 ? [...view.ofKind('fact'), ...view.ofKind('person')] : [])
    if (learnt.evidence.length === 0 && records.some(({ id }) => id === learnt.fields.learnt_from?.id))
      all.add(learnt);
  // A relation quotes both its Scenes, and means nothing without either.
  for (const record of records)
    for (const relation of view.linkingTo(record, 'relation', ({ fields }) => [fields.from, fields.to]))
      all.add(relation);
  // A Track is named in the words of its first Event.
  for (const record of [...records, ...rebuilt]) {
    const track = isKind(record, 'event') && record.fields.track && view.resolve(record.fields.track);
    if (track && track.kind === 'track') all.add(track);
  }
  const ofMessage = ({ id, attachments = [] }: Message): string[] =>
    [...attachments, ...[...view.marksOn(id)].flatMap((mark) => mark.attachments ?? [])].flatMap(
      ({ path }) => path ?? [],
    );
  const ofRecord = (record: VaultRecord): string[] =>
    isKind(record, 'upload') && record.fields.file ? [record.fields.file] : [];
  const files = new Set(
    [...messages.flatMap(ofMessage), ...[...all].flatMap(ofRecord)].filter((path) =>
      /^attachments\/(?!.*\.\.)/.test(path),
    ),
  );
  if (files.size > 0) {
    const ids = new Set(messages.map(({ id }) => id));
    const stored = view
      .conversations()
      .flatMap(({ files }) => files)
      .flatMap((file) => file.messages);
    for (const path of stored.filter(({ id }) => !ids.has(id)).flatMap(ofMessage)) files.delete(path);
    for (const record of view.records())
      for (const path of all.has(record) ? [] : files)
        if (ofRecord(record).includes(path) || record.body.includes(path)) files.delete(path);
  }
  return {
    records: [...all],
    messages: [...new Map(messages.map((message) => [message.id, message])).values()],
    attachments: [...files],
  };
}
