import { lookUp } from '../access/scope.js';
import { digest } from '../base/hash.js';
import { markTold } from '../features/companion/index.js';
import { archiveBranch, isBlank, keptIn, type Said } from '../features/conversations/index.js';
import { memosDelivered } from '../features/memos/index.js';
import { rebind } from '../features/records/index.js';
import { conversationKey, type Message } from '../vault/transcript/message.js';
import { newPieces } from './add/new-pieces.js';
import { addTurn, piecesFor } from './add/replay.js';
import { isAnsweredHere } from './commands.js';
import type { Gateway } from './gateway.js';
import { continuation } from './recognise/branch.js';
import { type History, redactedPrint } from './recognise/history.js';
import { type Arrival, recognise, repeats } from './recognise/recognition.js';
import type { ChatWindow, Piece, TurnRecord } from './window-store.js';

/** One message of the person's, from its first request to its finished reply. */
export interface Turn {
  window: ChatWindow;
  record: TurnRecord;
  history: History;
}

const REMEMBERED_REPLIES = 20;
const RETRIED_IMAGE_MESSAGES = 40;

/** Finds the window and, unless this request repeats or continues a turn, decides what the turn is given. */
export async function openTurn(
  gateway: Gateway,
  arrival: Arrival & { instructions: string; storedUpstream: boolean },
): Promise<Turn> {
  const { services, prints } = gateway;
  const { vault, windows } = services;
  const { history, space } = arrival;
  const { current, earlier } = history;
  if (earlier.length > 0) await prints.ready();
  const window = recognise(services, prints, arrival);
  const repeated = repeats(window, history, vault.clock.now());
  window.request = history.hash;
  window.usedMs = vault.clock.now();
  const switched = [...earlier, current].findLast(
    ({ command }) => command?.name === 'private' || command?.name === 'public',
  );
  if (switched) window.paused = switched.command?.name === 'private';
  // A heartbeat that stands alone is no chat, and must not crowd real ones out.
  const lasting = !current.mechanical || earlier.some(({ mechanical }) => !mechanical);
  if (lasting && windows.named(space, window.name) !== window) void windows.save(window);
  windows.prune(window);

  return vault.writer.inTurn(`window ${space} ${window.name}`, async () => {
    const known = window.turns.findLast(({ key }) => key === current.key);
    const plan = continuation(vault, prints, window, history, repeated ? known : undefined);
    const isPrivate = window.paused || current.private;
    if (known && (repeated || history.continues || (plan.asked && plan.asked.id === known.message))) {
      known.private ||= isPrivate;
      return { window, record: known, history };
    }
    const scope = { space, everySpace: false, everyProject: false };
    const replayed = [...piecesFor(window, earlier).values()].flat();
    const silent = current.mechanical || isAnsweredHere(current.command);
    const record: TurnRecord = {
      key: current.key,
      before: current.before,
      user: current.print,
      replies: [],
      time: vault.now(),
      pieces: silent
        ? []
        : await newPieces(services, { ...arrival, scope, window, plan, replayed, private: isPrivate }),
      private: isPrivate,
      scenes: [],
    };
    addTurn(window, record, vault.settings.gateway.replay_chars);
    if (lasting) void windows.save(window);
    return { window, record, history };
  });
}

/** Archives the turn, with whatever its history holds that the archive lacks. Returns the exchange. */
export function archiveTurn(
  { services: { vault }, prints }: Gateway,
  turn: Turn,
  reply: string,
): Promise<Message[]> {
  const { window, record, history } = turn;
  return vault.writer.inTurn(`turn ${conversationKey(window.head)}`, async () => {
    // Another request may have finished since this one began.
    const plan = continuation(vault, prints, window, history, record);
    const { text, files } = history.current;
    const asked: Said[] = plan.asked ? [] : [{ role: 'user', text, files, time: record.time }];
    const answered: Said = { role: 'assistant', text: reply, files: [], time: vault.now() };
    const own = [...asked, ...(isBlank(answered) ? [] : [answered])];
    const messages = await archiveBranch(vault, window.head, { ...plan, said: [...plan.said, ...own] });
    const exchange = [
      ...(plan.asked ? [plan.asked] : []),
      ...messages.slice(Math.max(0, messages.length - own.length)),
    ];
    record.message = exchange.find(({ role }) => role === 'user')?.id;
    return exchange;
  });
}

async function recordDelivery(
  { services: { vault, recall } }: Gateway,
  { window, record }: Turn,
): Promise<void> {
  const idsOf = (wanted: Piece['kind']): string[] =>
    record.pieces.flatMap(({ kind, ids }) => (kind === wanted ? ids.slice(0, 1) : []));
  const occasion = { window: window.name, turn: window.finished++ };
  recall.deliveries.record({
    receipt_id: `gateway_${digest(JSON.stringify([occasion, record.key, record.time]))}`,
    window_id: window.name,
    space: window.head.space,
    reported_by: 'gateway',
    delivered_ids: idsOf('card'),
    time: vault.now(),
  });
  await memosDelivered(vault, idsOf('memo'), occasion);
  for (const id of idsOf('dream')) await markTold(vault, id);
}

/** Notes that the window gave this reply, so that a later history that holds it is recognised. */
export function noteReply({ services: { vault } }: Gateway, { record }: Turn, reply: string): void {
  record.replies = [...new Set([...record.replies, redactedPrint(vault, 'assistant', reply)])].slice(
    -REMEMBERED_REPLIES,
  );
}

/** After a complete reply: the cooldown, the archive, and the evidence of Scenes written in the turn. */
export async function finishTurn(gateway: Gateway, turn: Turn, answer: string): Promise<void> {
  const { vault, windows, log } = gateway.services;
  const { window, record, history } = turn;
  if (history.current.mechanical) return;
  const reply = keptIn(answer);
  const first = record.replies.length === 0;
  noteReply(gateway, turn, reply);
  if (first)
    await recordDelivery(gateway, turn).catch((error) => log.warn('A delivery could not be recorded', error));
  if (record.private) return windows.save(window);
  try {
    const exchange = await archiveTurn(gateway, turn, reply);
    const scope = { space: window.head.space, everySpace: false, everyProject: false };
    for (const scene of record.scenes.flatMap((id) => lookUp(vault, scope, id) ?? [])) {
      const remove = scene.evidence.flatMap(({ id = '' }) =>
        vault.archive.stored(id) && !vault.archive.get(id) ? id : [],
      );
      if (scene.space === scope.space) await rebind(vault, scene, { add: exchange, remove });
    }
    gateway.images.add(
      vault.archive.conversation(window.head)?.messages.slice(-RETRIED_IMAGE_MESSAGES) ?? [],
    );
  } catch (error) {
    // Unnoted, it is archived with the next turn's history.
    if (!record.message) record.replies = [];
    log.warn('A turn could not be archived', error);
  }
  void windows.save(window);
}
