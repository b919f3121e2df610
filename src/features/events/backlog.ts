import type { View } from '../../access/view.js';
import { digest } from '../../base/hash.js';
import type { Conversation } from '../../vault/transcript/conversation.js';
import type { Message } from '../../vault/transcript/message.js';
import type { Ledger } from './ledger.js';
import { COVERED, type Deed } from './ledger-entry.js';

export interface LedgerContext {
  view: View;
  ledger: Ledger;
}

/** A conversation's unsettled messages, by who is to settle them. */
export interface Backlog {
  mine: Message[];
  /** Whether any of `mine` was asked for by a release, and so does not wait for more to be said. */
  released: boolean;
  /** History that nobody has asked for. */
  held: Message[];
  /** The other devices that have some to settle. */
  others: Set<string>;
  count: number;
}

/** How the ledger names a conversation. */
const conversationHash = ({ key }: Conversation): string => digest(key);

/** Bound to an Event, even one that is gone or that came from elsewhere; recorded as skipped; or not to be learnt from. */
export function isSettled({ view, ledger }: LedgerContext, messageId: string): boolean {
  if (ledger.skipReason(messageId) !== undefined || ledger.eventsOf(messageId).length > 0) return true;
  for (const { kind, id, status } of view.citing(messageId))
    if (kind === 'event' && (status !== 'superseded' || ledger.hashesOf(id).size === 0)) return true;
  const message = view.message(messageId);
  return message !== undefined && !view.for('learn').admitsMessage(message);
}

/** False where that is plain without a look at any message, as for imported history that nobody has asked for. */
export function mayBeMine({ view, ledger }: LedgerContext, conversation: Conversation): boolean {
  const askers = [
    ...ledger.releasesOf(conversationHash(conversation)),
    ...conversation.files.filter(({ head }) => !head.imported),
  ];
  return askers.some(({ device }) => device && (view.settings.worker ?? device) === view.device);
}

/** Of the whole conversation, or `among` some of its messages. */
export function backlogOf(
  context: LedgerContext,
  conversation: Conversation,
  among = conversation.messages,
): Backlog {
  const { view, ledger } = context;
  const releases = ledger.releasesOf(conversationHash(conversation));
  const archivers = new Map(
    conversation.files.map(({ path, head, device }) => [path, head.imported ? undefined : device]),
  );
  const backlog: Backlog = { mine: [], released: false, held: [], others: new Set(), count: 0 };
  for (const message of among) {
    if (isSettled(context, message.id)) continue;
    const release = releases.find(({ through }) => message.at <= Date.parse(through));
    const asker = release?.device ?? archivers.get(message.path);
    const settler = asker && (view.settings.worker ?? asker);
    backlog.count++;
    if (settler === undefined) backlog.held.push(message);
    else if (settler !== view.device) backlog.others.add(settler);
    else {
      backlog.mine.push(message);
      backlog.released ||= release !== undefined;
    }
  }
  return backlog;
}

/** Asks for everything that the conversations hold at present to be settled: by the worker, or else here. */
export function release(
  { view, ledger }: LedgerContext,
  conversations: readonly Conversation[],
): Promise<void> {
  // An imported Event has no ledger entry, so its messages are noted here, or deleting it would bring it back.
  const isCovered = ({ id }: Message): boolean =>
    isSettled({ view, ledger }, id) &&
    ledger.eventsOf(id).length === 0 &&
    ledger.skipReason(id) === undefined;
  return ledger.append(
    conversations.flatMap((conversation): Deed[] => {
      const [first, ...rest] = conversation.messages;
      if (!first) return [];
      const through = rest.reduce((a, b) => (b.at > a.at ? b : a), first).time;
      const messages = conversation.messages.filter(isCovered).map(({ id }) => id);
      const covered: Deed[] = messages.length > 0 ? [{ did: 'skip', reason: COVERED, messages }] : [];
      return [...covered, { did: 'release', conversation: conversationHash(conversation), through }];
    }),
  );
}
