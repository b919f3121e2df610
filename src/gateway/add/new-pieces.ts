import { DateTime } from 'luxon';
import { KeepsakeError } from '../../base/errors.js';
import { morningDream } from '../../features/companion/index.js';
import { MAX_RESUME_CHARS, packetFor, renderResumeItem } from '../../features/resume/index.js';
import type { Services } from '../../operations/operation.js';
import type { ChatRequest } from '../chat-request.js';
import { isAnsweredHere } from '../commands.js';
import { phrase } from '../phrases.js';
import type { Continuation } from '../recognise/branch.js';
import type { Arrived } from '../recognise/turn.js';
import type { Gateway } from '../state.js';
import { agentView } from '../state.js';
import type { Piece, TurnRecord } from '../window-store.js';
import { inViewOf, recalledPieces, type Situation } from './cards.js';
import { addTurn, piecesFor } from './replay.js';

function resumePieces(services: Services, situation: Situation): Piece[] {
  const { view } = situation;
  // A second packet replaces the first, so what that one holds does not count as in view.
  const packet = packetFor(services, situation.view, {
    inContext: inViewOf(view, { ...situation, replayed: [] }),
  });
  const pieces = packet.map(
    (item): Piece => ({ kind: 'resume', text: renderResumeItem(item), ids: [item.id] }),
  );
  const chars = pieces.reduce((sum, { text }) => sum + text.length, 0);
  if (chars > MAX_RESUME_CHARS)
    throw new KeepsakeError(
      'too_large',
      `The resume packet has ${chars} characters, and ${MAX_RESUME_CHARS} fit. Choose less in the settings under "resume".`,
    );
  return [
    { kind: 'resume', text: phrase(view, pieces.length > 0 ? 'resume_heading' : 'resume_empty'), ids: [] },
    ...pieces,
  ];
}

function extrasFor({ memos }: Gateway, { view, window }: Situation): Piece[] {
  const { gateway, time_zone: zone, language: locale } = view.settings;
  const now = DateTime.fromMillis(view.clock.now(), { zone, locale });
  const time = gateway.current_time
    ? [phrase(view, 'time', now.toFormat("yyyy-MM-dd HH:mm cccc, z '(UTC'ZZ')'"))]
    : [];
  const dream = !view.keepsToWork && morningDream(view);
  return [
    ...memos.take(view, window),
    ...(dream ? [dream] : []).map(({ id, text }): Piece => ({ kind: 'dream', text, ids: [id] })),
    ...time.map((text): Piece => ({ kind: 'time', text, ids: [] })),
  ];
}

/** What a new turn is given. If recall fails, the turn goes on without cards; without a vault, the model is to say so. */
async function newPieces(gateway: Gateway, situation: Situation): Promise<Piece[]> {
  const { services } = gateway;
  if (services.vault.absence)
    return [{ kind: 'notice', text: phrase(situation.view, 'vault_gone'), ids: [] }];
  const memories =
    situation.history.current.command?.name === 'resume'
      ? resumePieces(services, situation)
      : await recalledPieces(services, situation).catch((error) => {
          services.log.warn('Recall failed in a chat', error);
          return [];
        });
  return [...memories, ...extrasFor(gateway, situation)];
}

function situationOf(
  gateway: Gateway,
  { dialect, body, items }: ChatRequest,
  { window, history }: Arrived,
  plan: Continuation,
): Situation {
  const system = items.filter(({ role }) => role === 'system').map(({ text }) => text);
  return {
    view: agentView(gateway, window),
    window,
    history,
    plan,
    replayed: [...piecesFor(window, history.earlier).values()].flat(),
    instructions: [dialect.system(body), ...system].join('\n').trim(),
    storedUpstream: Boolean(body.previous_response_id ?? body.conversation),
    private: window.paused || history.current.private,
  };
}

/** A turn that is sent again keeps its cards. Its resume packet, and memos that it never delivered, are made anew. */
export function renewTurn(
  gateway: Gateway,
  request: ChatRequest,
  arrived: Arrived,
  plan: Continuation,
  record: TurnRecord,
): void {
  const situation = situationOf(gateway, request, arrived, plan);
  const renew = (kind: Piece['kind'], make: () => Piece[]): void => {
    const at = record.pieces.findIndex((piece) => piece.kind === kind);
    if (at !== -1)
      record.pieces = record.pieces.filter((piece) => piece.kind !== kind).toSpliced(at, 0, ...make());
  };
  renew('resume', () => resumePieces(gateway.services, situation));
  if (record.replies.length === 0) renew('memo', () => gateway.memos.take(situation.view, arrived.window));
}

/** Decides what a new turn is given, and notes that in its window. */
export async function newTurn(
  gateway: Gateway,
  request: ChatRequest,
  arrived: Arrived,
  plan: Continuation,
): Promise<TurnRecord> {
  const { services } = gateway;
  const { window, history, lasting } = arrived;
  const { current } = history;
  const situation = situationOf(gateway, request, arrived, plan);
  const { view } = situation;
  const silent = current.mechanical || isAnsweredHere(current.command);
  const record: TurnRecord = {
    key: current.key,
    before: current.before,
    user: current.fingerprint,
    replies: [],
    time: view.now(),
    pieces: silent ? [] : await newPieces(gateway, situation),
    private: situation.private,
    scenes: [],
  };
  addTurn(window, record, view.settings.gateway.replay_chars);
  if (lasting) void services.windows.save(window);
  return record;
}
