import { lookUp } from '../../access/find.js';
import { digest } from '../../base/hash.js';
import { markTold } from '../../features/companion/index.js';
import { archiveBranch, isBlank, keptIn, type Said } from '../../features/conversations/index.js';
import { memosDelivered } from '../../features/memos/index.js';
import { rebind } from '../../features/records/index.js';
import { conversationKey, type Message } from '../../vault/transcript/message.js';
import { handOff } from '../coding.js';
import type { Item } from '../protocols/dialect.js';
import { continuation } from '../recognise/branch.js';
import { redactedFingerprint } from '../recognise/history.js';
import { isOfAnotherChat, moveTurn, noteTwice } from '../recognise/look-alikes.js';
import type { Gateway, Turn } from '../state.js';
import { agentView } from '../state.js';
import type { Piece } from '../window-store.js';

const REMEMBERED_REPLIES = 20;
const RETRIED_IMAGE_MESSAGES = 40;

/** Archives the turn, with whatever its history holds that the archive lacks. Returns the exchange. */
export function archiveTurn(gateway: Gateway, turn: Turn, reply: string): Promise<Message[]> {
  const { view, fingerprints, services } = gateway;
  const { window, record, history } = turn;
  return view.vault.writer.inTurn(`turn ${conversationKey(window.head)}`, async () => {
    // Another request may have finished since this one began.
    const plan = continuation(view, fingerprints, window, history, record);
    if (isOfAnotherChat(gateway, turn, plan)) {
      moveTurn(gateway, turn);
      return archiveTurn(gateway, turn, reply);
    }
    if (plan.asked) noteTwice(view, turn, reply);
    const { text, files } = history.current;
    const asked: Said[] = plan.asked ? [] : [{ role: 'user', text, files, time: record.time }];
    const answered: Said = { role: 'assistant', text: reply, files: [], time: view.now() };
    const own = [...asked, ...(isBlank(answered) ? [] : [answered])];
    const messages = await archiveBranch(view, window.head, { ...plan, said: [...plan.said, ...own] });
    await services.forgetting.heed(messages);
    const exchange = [
      ...(plan.asked ? [plan.asked] : []),
      ...messages.slice(Math.max(0, messages.length - own.length)),
    ];
    record.message = exchange.find(({ role }) => role === 'user')?.id;
    return exchange;
  });
}

async function recordDelivery(
  { view, services: { recall } }: Gateway,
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
    time: view.now(),
  });
  await memosDelivered(view, idsOf('memo'), occasion);
  for (const id of idsOf('dream')) await markTold(view, id);
}

/** Notes that the window gave this reply, so that a later history that holds it is recognised. */
export function noteReply({ view }: Gateway, { record }: Turn, reply: string): void {
  record.replies = [...new Set([...record.replies, redactedFingerprint(view, 'assistant', reply)])].slice(
    -REMEMBERED_REPLIES,
  );
}

/** After a complete reply: the cooldown, the archive, and the evidence of Scenes written in the turn. */
export async function finishTurn(
  gateway: Gateway,
  turn: Turn,
  answer: string,
  scenes: readonly string[],
  items: readonly Item[],
): Promise<void> {
  const { windows, log } = gateway.services;
  const { window, record, history } = turn;
  const view = agentView(gateway, window);
  record.scenes = [...new Set([...record.scenes, ...scenes])];
  if (history.current.mechanical) return;
  const reply = keptIn(answer);
  const first = record.replies.length === 0;
  noteReply(gateway, turn, reply);
  if (first)
    await recordDelivery(gateway, turn).catch((error) => log.warn('A delivery could not be recorded', error));
  if (record.private) return windows.save(window);
  try {
    const exchange = await archiveTurn(gateway, turn, reply);

    for (const scene of record.scenes.flatMap((id) => lookUp(view, id) ?? [])) {
      const remove = scene.evidence.flatMap(({ id = '' }) =>
        view.storedMessage(id) && !view.message(id) ? id : [],
      );
      if (scene.space === view.space) await rebind(view, scene, { add: exchange, remove });
    }
    await handOff(gateway, turn, items, exchange);
    gateway.images.add(view.conversation(turn.window.head)?.messages.slice(-RETRIED_IMAGE_MESSAGES) ?? []);
  } catch (error) {
    // Unnoted, it is archived with the next turn's history.
    if (!turn.record.message) turn.record.replies = [];
    log.warn('A turn could not be archived', error);
  }
  void windows.save(turn.window);
}
