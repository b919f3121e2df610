import { DAY_MS } from '../../base/clock.js';
import { compareText } from '../../base/text.js';
import { derivedId } from '../../vault/ids.js';
import type { ConversationHead, Message } from '../../vault/transcript/message.js';
import { sameProject } from '../projects/index.js';
import type { LedgerContext } from './backlog.js';
import { idsOf, type Line } from './lines.js';
import { type EventRecord, eventNamed } from './protection.js';

/** A Track that new messages may carry on. */
export interface OpenTrack {
  id: string;
  subject: string;
  throughline: string;
  /** Those that can be extended or continued, newest first. */
  events: EventRecord[];
}

const MAX_OPEN_TRACKS = 24;
const MAX_EVENTS_A_TRACK = 6;

export const newTrackId = ({ view }: LedgerContext, lines: readonly Line[]): string =>
  derivedId('track', view.device, ...idsOf(lines));

/** The messages bound to an Event that still stand. */
export function sourcesOf({ view }: LedgerContext, event: EventRecord): Message[] {
  return event.evidence.flatMap(({ id = '' }) => view.message(id) ?? []);
}

/**
 * The Tracks of the same space and project that had an Event in the days before the lines, latest first. Days
 * are counted from the lines' own time, so history is routed as it would have been then.
 */
export function openTracks(
  context: LedgerContext,
  head: ConversationHead,
  lines: readonly Line[],
): OpenTrack[] {
  const { view, ledger } = context;
  const [first = 0, last = 0] = [lines[0]?.message.at, lines.at(-1)?.message.at];
  const days = view.settings.events.track_days;
  const folders: (string | undefined)[] =
    head.project === undefined ? [undefined] : sameProject(view, [head.project]);
  const events = [...ledger.eventsBetween(first - days * DAY_MS, Math.min(last, first + days * DAY_MS))]
    .flatMap((id) => eventNamed(view, id) ?? [])
    .filter(
      ({ status, space, project }) =>
        status === 'active' && space === head.space && folders.includes(project),
    )
    .sort((a, b) => ledger.untilOf(b.id) - ledger.untilOf(a.id) || compareText(a.id, b.id));
  const continued = new Set(events.map(({ fields }) => fields.continues?.id));
  // A Track's subject is made of its Events' words, so one that is set aside closes it.
  const { admits } = view.for('learn');
  const closed = new Set(events.filter((event) => !admits(event)).map(({ fields }) => fields.track?.id));
  const tracks = new Map<string, OpenTrack>();
  for (const event of events) {
    const id = event.fields.track?.id;
    if (id === undefined || continued.has(event.id) || closed.has(id)) continue;
    const record = view.get(id);
    if (record && record.status !== 'active') continue;
    const track = tracks.get(id) ?? {
      id,
      subject: record?.title ?? event.title,
      throughline: record?.body ?? '',
      events: [],
    };
    if (track.events.length < MAX_EVENTS_A_TRACK) track.events.push(event);
    tracks.set(id, track);
  }
  return [...tracks.values()].slice(0, MAX_OPEN_TRACKS);
}
