import { z } from 'zod';
import { lookUp } from '../../access/find.js';
import type { View } from '../../access/view.js';
import { messageText, visibleBody } from '../../search/index-texts.js';
import { byNewest, type VaultRecord } from '../../vault/record.js';
import type { ResumeSelection } from '../../vault/settings/gateway.js';
import type { Message } from '../../vault/transcript/message.js';
import { renderSections, shadowsIn, withInherited } from './shadows.js';

export const resumeItem = z.object({
  id: z.string(),
  kind: z.string().describe('A kind of record, or "raw" for a message'),
  section: z.enum(['shadow', 'favorites', 'picked', 'events', 'messages']),
  title: z.string().describe('Of a message, its speaker'),
  created_at: z.string().nullable(),
  body_md: z.string(),
  revision: z.string().optional(),
  role: z.string().optional(),
  session_id: z.string().optional(),
});

export type ResumeItem = z.output<typeof resumeItem>;

export interface ResumeRequest {
  selection: ResumeSelection;
  /** Take recent or unsettled messages from this conversation alone. */
  source?: string | undefined;
  /** Messages that the new window has already. */
  inContext(message: Message): boolean;
  /** Whether the making of Events has dealt with a message. */
  isSettled(message: Message): boolean;
}

/** Someone who has never made Events has years of unsettled talk. */
const MAX_UNSETTLED = 200;

function recordItem(
  record: VaultRecord,
  section: ResumeItem['section'],
  body = visibleBody(record),
): ResumeItem {
  const { id, kind, title, rev } = record;
  return { id, kind, section, title, created_at: record.date ?? null, body_md: body, revision: rev };
}

function messageItem(message: Message): ResumeItem {
  const { id, speaker, time, timeUnknown, role, head } = message;
  return {
    id,
    kind: 'raw',
    section: 'messages',
    title: speaker,
    created_at: timeUnknown ? null : time,
    body_md: messageText(message),
    role,
    session_id: head.conversation,
  };
}

/** The end of the latest conversation, and of those before it while there is room. Oldest first. */
function latestMessages(view: View, request: ResumeRequest): Message[] {
  const unasked = view.for('recall');
  const { selection, source } = request;
  if (selection.messages === 'none') return [];
  const unsettled = selection.messages === 'unsettled';
  const room = unsettled ? MAX_UNSETTLED : selection.recent_messages;
  const conversations = unasked
    .conversations()
    .filter(({ head }) => source === undefined || head.conversation === source)
    .reverse()
    .sort((a, b) => (b.messages.at(-1)?.at ?? 0) - (a.messages.at(-1)?.at ?? 0));
  const found: Message[] = [];
  for (const { messages } of conversations) {
    if (found.length === room) break;
    for (const message of messages.toReversed()) {
      const spoken = message.role === 'user' || message.role === 'assistant';
      if (
        !spoken ||
        // The person asked to go on, so a chat outside the project may be resumed in it.
        !(
          unasked.covers(message.head) &&
          unasked.inProject({ project: message.head.project }).admitsMessage(message)
        ) ||
        request.inContext(message) ||
        (unsettled && request.isSettled(message))
      )
        continue;
      if (found.push(message) === room) break;
    }
  }
  return found.reverse();
}

/** What the person has chosen to carry into a new window, each item once. */
export function resumePacket(view: View, request: ResumeRequest): ResumeItem[] {
  const { selection } = request;
  const shadows = selection.shadow ? shadowsIn(view) : [];
  const favorites = selection.favorites ? view.list('scene').filter(({ favorite }) => favorite) : [];
  const picked = selection.memory_ids.flatMap((id) => lookUp(view, id) ?? []);
  const profile = view.for('profile');
  const events = [...new Set([...profile.list('event'), ...profile.inProject({}).list('event')])];
  const pickedMessages = selection.message_ids.flatMap((id) => view.message(id) ?? []);
  const latest = latestMessages(view, request);
  const items = [
    ...shadows
      .slice(0, 1)
      .map((shadow) => recordItem(shadow, 'shadow', renderSections(view, withInherited(shadow, shadows)))),
    ...favorites
      .sort(byNewest)
      .reverse()
      .map((record) => recordItem(record, 'favorites')),
    ...picked.map((record) => recordItem(record, 'picked')),
    ...events
      .sort(byNewest)
      .slice(0, selection.events)
      .reverse()
      .map((record) => recordItem(record, 'events')),
    ...[...pickedMessages.filter((message) => !latest.includes(message)), ...latest].map(messageItem),
  ];
  const seen = new Set<string>();
  return items.filter(({ id }) => !seen.has(id) && seen.add(id));
}

export function renderResumeItem({ id, kind, title, created_at, body_md }: ResumeItem): string {
  if (kind === 'raw')
    return `${created_at ? `[${created_at.slice(0, 16).replace('T', ' ')}] ` : ''}${title}: ${body_md}`;
  return `[${[kind, id, created_at].filter(Boolean).join(' · ')}] ${title}\n${body_md}`;
}
