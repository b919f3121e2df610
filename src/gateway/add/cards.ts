import type { View } from '../../access/view.js';
import { within } from '../../base/pacing.js';
import { materialsOf } from '../../features/arcs/index.js';
import type { Services } from '../../operations/operation.js';
import { type Card, renderCard } from '../../recall/cards.js';
import { isKind } from '../../vault/record.js';
import type { Message } from '../../vault/transcript/message.js';
import type { Continuation } from '../recognise/branch.js';
import type { History } from '../recognise/history.js';
import type { ChatWindow, Piece } from '../window-store.js';
import { linePiece } from './profile.js';

/** A new turn, and what its request already shows the model. */
export interface Situation {
  view: View;
  window: ChatWindow;
  history: History;
  plan: Continuation;
  /** What is being added again to earlier turns. */
  replayed: readonly Piece[];
  /** The app's system prompts. */
  instructions: string;
  /** The upstream keeps the history, so the model sees all of the conversation. */
  storedUpstream: boolean;
  private: boolean;
}

/** Recall's stages aim to end this early, so that what they have is not lost at the deadline. */
const DEADLINE_SHARE = 0.85;
/** What the profile's facts, a turn's fact lines and its cards share. */
const TURN_CHARS = 2950;
const SHORTEST_ECHO_CHARS = 16;

/** Whether most of a message only repeats the system prompt, as when a character recites its card. */
function echoes(instructions: string, { text }: Message): boolean {
  const sentences = instructions === '' ? [] : text.split(/[.!?。！？:：\n]+\s*/);
  const repeated = sentences.filter(
    (sentence) => sentence.length >= SHORTEST_ECHO_CHARS && instructions.includes(sentence),
  );
  return repeated.join('').length > text.length / 2;
}

/** Whether the model can see a message, or must not because the person has just rejected it. */
export function inViewOf(view: View, situation: Situation): (message: Message) => boolean {
  const { history, plan, window } = situation;
  const fingerprints = new Set([...history.earlier, history.current].map(({ fingerprint }) => fingerprint));
  const shown = new Set([
    ...plan.rejected.map(({ id }) => id),
    ...situation.replayed.flatMap(({ ids }) => ids),
  ]);
  const whole = situation.storedUpstream ? view.conversation(window.head) : undefined;
  return (message) =>
    shown.has(message.id) ||
    fingerprints.has(message.fingerprint) ||
    (whole !== undefined && view.conversation(message.head) === whole) ||
    echoes(situation.instructions, message);
}

/** Memories that were made from nothing but messages in view. */
function retold(
  view: View,
  { window, history, plan }: Situation,
  inView: (message: Message) => boolean,
): string[] {
  const messages = view.conversation(window.head)?.messages ?? [];
  const citing = messages
    .slice(-(history.earlier.length + plan.rejected.length + 2))
    .flatMap(({ id }) => view.citing(id));
  const sources = (ids: readonly { id?: string }[]): Message[] =>
    ids.flatMap(({ id = '' }) => view.message(id) ?? []);
  return [...new Set(citing)].filter(({ evidence }) => sources(evidence).every(inView)).map(({ id }) => id);
}

function pieceOf(view: View, card: Card): Piece {
  const arc = view.for('profile').get(card.arc?.id ?? '');
  const listed =
    arc && card.arc?.menu && isKind(arc, 'arc')
      ? materialsOf(view, arc).filter(({ title }) => card.arc?.menu?.includes(title.slice(0, 20)))
      : [];
  const quoted = [
    ...(card.kind === 'excerpt' ? card.evidence : []),
    ...[arc ?? [], listed].flat().map(({ id }) => id),
  ];
  return {
    kind: 'card',
    text: renderCard(card),
    ids: [...new Set([card.id, ...quoted, ...(card.outdated_by ?? [])])],
  };
}

/** The cards for a new turn. None, once the deadline has passed. */
export async function recalledPieces({ recall }: Services, situation: Situation): Promise<Piece[]> {
  const { view, window, history, plan, replayed } = situation;
  const { deadline_ms, cooldown_turns } = view.settings.recall;
  const query = history.current.command?.text ?? history.current.text;
  const lastAsked = history.earlier.filter(({ role }) => role === 'user').slice(-2);
  const routine =
    lastAsked.length === 2 &&
    lastAsked.every(({ fingerprint }) => fingerprint === history.current.fingerprint);
  if (query.trim() === '' || routine) return [];
  const inContext = inViewOf(view, situation);
  const profileChars = window.profile.reduce(
    (sum, { kind, text }) => sum + (kind === 'line' ? text.length + 1 : 0),
    0,
  );
  const cardIds = (pieces: readonly Piece[]): string[] => pieces.flatMap(({ ids }) => ids.slice(0, 1));
  // What went into a rejected turn has left the request, and must be free to come again.
  const undone = window.turns.filter(({ message }) => plan.rejected.some(({ id }) => id === message));
  const freed = cardIds(undone.flatMap(({ pieces }) => pieces));
  const cooling = [...recall.deliveries.cooling(view.space, window.name, cooldown_turns)].filter(
    (id) => !freed.includes(id),
  );
  const recalled = await within(
    deadline_ms,
    recall.run({
      query,
      recent: history.earlier.slice(-6).map(({ role, text }) => ({ role, content: text })),
      window: window.name,
      view,
      inContext,
      excludeIds: [...window.profile.flatMap(({ ids }) => ids), ...retold(view, situation, inContext)],
      deliveredIds: [...cooling, ...cardIds(replayed)],
      settings: { deadline_ms: deadline_ms * DEADLINE_SHARE, cooldown_turns: 0 },
      contextChars: profileChars > 0 ? Math.max(TURN_CHARS / 2, TURN_CHARS - profileChars) : undefined,
      // A trace would keep the words.
      simulation: situation.private,
    }),
  );
  return recalled
    ? [...recalled.lines.map(linePiece), ...recalled.cards.map((card) => pieceOf(view, card))]
    : [];
}
