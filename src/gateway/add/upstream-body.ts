import type { ChatRequest } from '../chat-request.js';
import { isForgetting } from '../commands.js';
import type { Json } from '../protocols/loose.js';
import { textIn } from '../protocols/loose.js';
import type { Gateway, Turn } from '../state.js';
import { turnName } from '../state.js';
import { throughEyes } from './images.js';
import { blockOf, piecesFor, withPieces } from './replay.js';

function withMemory(gateway: Gateway, request: ChatRequest, turn: Turn): Json[] {
  const { dialect, entries, items } = request;
  const { earlier, current } = turn.history;
  const offset = items.length - entries.length;
  const pieces = piecesFor(turn.window, earlier).set(current, turn.record.pieces);
  const all = withPieces(gateway.view, dialect, entries, pieces, offset);
  const orphans = new Set(turn.window.turns.flatMap(({ orphans = [] }) => orphans));
  const answersFrom = Math.max(0, current.at - offset + 1);
  // The app still holds what `/forget` took back, and sends it with every turn.
  const asked = [...earlier, current].filter(({ role }) => role === 'user');
  const unsaid = asked.flatMap(({ at, key, command }, index) =>
    isForgetting(command) || turn.window.forgot?.includes(key)
      ? [{ from: at, to: asked[index + 1]?.at ?? at }]
      : [],
  );
  const isUnsaid = (at: number): boolean =>
    items[at]?.role !== 'system' && unsaid.some(({ from, to }) => from <= at && at < to);
  return [
    ...all
      .slice(0, answersFrom)
      .filter(({ id }, at) => !isUnsaid(at + offset) && (!id || !orphans.has(textIn(id)))),
    ...gateway.hidden.restore(turnName(turn), dialect, all.slice(answersFrom)),
  ];
}

/** The request as the upstream is to see it: with what each turn was given, the profile, and images as text. */
export async function upstreamBody(
  gateway: Gateway,
  request: ChatRequest,
  turn: Turn | undefined,
): Promise<Json> {
  const { view } = gateway;
  const { dialect } = request;
  let entries = turn ? withMemory(gateway, request, turn) : request.entries;
  if (view.settings.gateway.images === 'eyes' && request.memory) {
    const read = new Map<string, string>();
    entries = await throughEyes(gateway, dialect, entries, read);
    for (const file of request.items.flatMap(({ files }) => files))
      file.transcription = read.get(file.base64 ?? '');
  }
  const untouched =
    entries.length === request.entries.length && entries.every((entry, at) => entry === request.entries[at]);
  const body = untouched ? request.body : { ...request.body, [dialect.history]: entries };
  const profile = turn ? blockOf(view, turn.window.profile) : '';
  return profile === '' ? body : dialect.withSystem(body, profile);
}
