// All that goes, changes and stays when something is forgotten.
import type { View } from '../../access/view.js';
import { forEachPaced } from '../../base/pacing.js';
import { KINDS } from '../../vault/kinds.js';
import type { Link } from '../../vault/links.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import type { Conversation } from '../../vault/transcript/conversation.js';
import type { Message } from '../../vault/transcript/message.js';
import { volumeSources } from '../arcs/index.js';
import type { HandEdits } from './hand-edits.js';
import { type Removal, removalOf } from './removal.js';
import { type Selection, storedIn, withReplies } from './select.js';

export interface Spread extends Removal {
  /** They have other sources too, and are made again from those. */
  rebuilt: VaultRecord[];
  /** They were made from it, and stay because the words are the person's or cannot be made again. */
  left: VaultRecord[];
  /** Messages behind the removed records, which stay. */
  sources: Message[];
  /** Their files are named after what goes. */
  untitled: Conversation[];
  /** Whether what was made from it was taken too. */
  whole: boolean;
  matches?: Selection['matches'];
}

export interface Reach {
  /** Also the replies to its messages, and what was made from it. */
  whole?: boolean | undefined;
  /** Also the messages behind its records. */
  withSources?: boolean | undefined;
  /** Ids that stay, whatever they match. */
  except?: readonly string[] | undefined;
}

const evidenceOf = (view: View, records: readonly VaultRecord[]): Message[] =>
  records.flatMap(({ evidence }) => evidence).flatMap(({ id = '' }) => view.storedMessage(id) ?? []);

const factsAbout = (view: View, record: VaultRecord): VaultRecord[] =>
  record.kind === 'person' ? view.linkingTo(record, 'fact', ({ fields }) => [fields.about]) : [];

/** The ids of the messages and records that a record's words come from. */
function sourceIds(view: View, record: VaultRecord): string[] {
  const idsOf = (links: readonly (Link | undefined)[]): string[] =>
    links.flatMap((link) => (link && (view.resolve(link)?.id ?? link.id)) || []);
  if (isKind(record, 'mood')) return record.fields.readings.flatMap(({ replies }) => replies);
  if (isKind(record, 'arc')) return volumeSources(view, record);
  if (isKind(record, 'dream')) return idsOf(record.fields.materials);
  const learnt = isKind(record, 'fact', 'person') ? idsOf([record.fields.learnt_from]) : [];
  return [...record.evidence.flatMap(({ id }) => id ?? []), ...learnt];
}

/** What becomes of a record that Keepsake or a model made, once these ids are gone. */
function fateOf(
  view: View,
  record: VaultRecord,
  gone: (id: string) => boolean,
): 'removed' | 'rebuilt' | 'left' {
  if (isKind(record, 'dream')) return 'removed';
  if (isKind(record, 'arc')) return 'rebuilt';
  const rest = sourceIds(view, record).filter((id) => !gone(id));
  const isKnownOtherwise = (fact: VaultRecord): boolean => {
    const sources = sourceIds(view, fact);
    return !gone(fact.id) && (sources.length === 0 || !sources.every(gone));
  };
  if (rest.length === 0) return factsAbout(view, record).some(isKnownOtherwise) ? 'rebuilt' : 'removed';
  if (isKind(record, 'event'))
    return record.status !== 'superseded' && rest.some((id) => view.message(id)) ? 'rebuilt' : 'removed';
  // A Scene is somebody's own telling.
  return KINDS[record.kind].episode ? 'left' : 'rebuilt';
}

/** The fate of those records that were made from the ids, or from what goes or changes because of them. */
export async function derivedFrom(
  view: View,
  edits: HandEdits,
  ids: Iterable<string>,
  among: Iterable<VaultRecord> = view.records(),
) {
  const fates = new Map<VaultRecord, ReturnType<typeof fateOf>>();
  const [gone, changed] = [new Set(ids), new Set<string>()];
  const made: { record: VaultRecord; sources: string[] }[] = [];
  await forEachPaced(
    gone.size > 0 ? among : [],
    (record) => void made.push({ record, sources: sourceIds(view, record) }),
  );
  for (;;) {
    const touched = made.flatMap(({ record, sources }) => {
      const isStale = (id: string): boolean =>
        gone.has(id) || (changed.has(id) && KINDS[record.kind].retells === true);
      return !fates.has(record) && !gone.has(record.id) && sources.some(isStale) ? record : [];
    });
    if (touched.length === 0) return fates;
    const edited = await edits.among(touched.filter(({ kind }) => !KINDS[kind].bookkeeping));
    for (const record of touched)
      fates.set(
        record,
        edited.has(record)
          ? 'left'
          : fateOf(view, record, (id) => gone.has(id) || view.vault.forgotten.has(id)),
      );
    for (const record of touched)
      if (fates.get(record) !== 'left') (fates.get(record) === 'removed' ? gone : changed).add(record.id);
  }
}

/** A title is taken from a chat's opening, or says what the chat was about. */
function untitledBy(view: View, messages: readonly Message[], matches: Selection['matches']): Conversation[] {
  const ids = new Set(messages.map(({ id }) => id));
  const touched = new Set(messages.map(({ head }) => view.conversation(head)));
  return view.conversations().filter((conversation) => {
    const { title } = conversation.head;
    if (title && matches?.(title)) return true;
    if (!touched.has(conversation)) return false;
    const stored = storedIn(conversation);
    const opening = conversation.messages.find(({ role }) => role === 'user');
    return stored.every(({ id }) => ids.has(id)) || Boolean(title && opening && ids.has(opening.id));
  });
}

export async function spreadOf(
  view: View,
  edits: HandEdits,
  chosen: Selection,
  reach: Reach,
): Promise<Spread> {
  const whole = Boolean(reach.whole || reach.withSources);
  const spared = new Set(reach.except);
  const wanted = ({ id }: { id: string }): boolean => !spared.has(id);
  const about = whole ? chosen.records.filter(wanted).flatMap((record) => factsAbout(view, record)) : [];
  const named = [...chosen.records, ...about].filter(wanted);
  const said = [...chosen.messages, ...(reach.withSources ? evidenceOf(view, named) : [])].filter(wanted);
  const messages = whole ? withReplies(view, said).filter(wanted) : said;
  // An Event or a volume that has the words only from what goes is made again, and need not go itself.
  const isEcho = (record: VaultRecord): boolean =>
    chosen.matches !== undefined &&
    (record.kind === 'event' ||
      record.kind === 'handoff' ||
      (record.kind === 'arc' && !chosen.matches(record.title)));
  const roots = [...named.filter((record) => !isEcho(record)), ...messages];
  // A fact repeats its message, and goes with it even when other memories stay.
  const fates = await derivedFrom(
    view,
    edits,
    (whole ? roots : messages).map(({ id }) => id),
    whole ? undefined : [...view.ofKind('fact'), ...view.ofKind('person')],
  );
  // A handoff is only a copy of its turns, so it never outlasts them.
  for (const handoff of view.ofKind('handoff'))
    if (handoff.evidence.some((link) => messages.some(({ id }) => id === link.id)) && !fates.has(handoff))
      fates.set(handoff, 'rebuilt');
  const stays = (record: VaultRecord): boolean => isEcho(record) && fates.get(record) === 'rebuilt';
  const gone = new Set(named.filter((record) => !stays(record)));
  const late = [...gone].filter(isEcho);
  if (late.length > 0)
    for (const fate of await derivedFrom(
      view,
      edits,
      [...roots, ...late].map(({ id }) => id),
    ))
      fates.set(...fate);
  const fated = (fate: string): VaultRecord[] =>
    [...fates].flatMap(([record, own]) =>
      !gone.has(record) && (wanted(record) ? own : 'left') === fate ? record : [],
    );
  const rebuilt = fated('rebuilt');
  const removal = removalOf(view, [...gone, ...fated('removed')], messages, rebuilt);
  const taken = new Set([...removal.records, ...removal.messages].map(({ id }) => id));
  return {
    ...removal,
    rebuilt: rebuilt.filter(({ id }) => !taken.has(id)),
    left: fated('left').filter(({ id }) => !taken.has(id)),
    sources: [...new Set(evidenceOf(view, removal.records))].filter(({ id }) => !taken.has(id)),
    untitled: untitledBy(view, removal.messages, chosen.matches),
    whole,
    matches: chosen.matches,
  };
}
