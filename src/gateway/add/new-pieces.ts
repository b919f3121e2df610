import { DateTime } from 'luxon';
import { KeepsakeError } from '../../base/errors.js';
import { morningDream } from '../../features/companion/index.js';
import { dueMemos } from '../../features/memos/index.js';
import { packetFor, renderResumeItem } from '../../features/resume/index.js';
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

const MAX_RESUME_CHARS = 160_000;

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

function extrasFor({ view, window }: Situation): Piece[] {
  const { gateway, features, time_zone: zone, language: locale } = view.settings;
  const now = DateTime.fromMillis(view.clock.now(), { zone, locale });
  const time = gateway.current_time
    ? [phrase(view, 'time', now.toFormat("yyyy-MM-dd HH:mm cccc, z '(UTC'ZZ')'"))]
    : [];
  const personal = !view.keepsToWork;
  const memos =
    features.memos && personal ? dueMemos(view, { window: window.name, turn: window.finished }) : [];
  const dream = personal && morningDream(view);
  return [
    ...memos.map(
      ({ id, title, body }): Piece => ({ kind: 'memo', text: `[memo · ${id}] ${title}\n${body}`, ids: [id] }),
    ),
    ...(dream ? [dream] : []).map(({ id, text }): Piece => ({ kind: 'dream', text, ids: [id] })),
    ...time.map((text): Piece => ({ kind: 'time', text, ids: [] })),
  ];
}

/** What a new turn is given. If recall fails, the turn goes on without cards. */
async function newPieces(services: Services, situation: Situation): Promise<Piece[]> {
  const memories =
    situation.history.current.command?.name === 'resume'
      ? resumePieces(services, situation)
      : await recalledPieces(services, situation).catch((error) => {
          services.log.warn('Recall failed in a chat', error);
          return [];
        });
  return [...memories, ...extrasFor(situation)];
}

/** Decides what a new turn is given, and notes that in its window. */
export async function newTurn(
  gateway: Gateway,
  { dialect, body, items }: ChatRequest,
  { window, history, lasting }: Arrived,
  plan: Continuation,
): Promise<TurnRecord> {
  const { services } = gateway;
  const { current, earlier } = history;
  const view = agentView(gateway, window);
  const system = items.filter(({ role }) => role === 'system').map(({ text }) => text);
  const situation: Situation = {
    view,
    window,
    history,
    plan,
    replayed: [...piecesFor(window, earlier).values()].flat(),
    instructions: [dialect.system(body), ...system].join('\n').trim(),
    storedUpstream: Boolean(body.previous_response_id ?? body.conversation),
    private: window.paused || current.private,
  };
  const silent = current.mechanical || isAnsweredHere(current.command);
  const record: TurnRecord = {
    key: current.key,
    before: current.before,
    user: current.fingerprint,
    replies: [],
    time: view.now(),
    pieces: silent ? [] : await newPieces(services, situation),
    private: situation.private,
    scenes: [],
  };
  addTurn(window, record, view.settings.gateway.replay_chars);
  if (lasting) void services.windows.save(window);
  return record;
}
