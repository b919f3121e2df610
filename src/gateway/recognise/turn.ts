import { PROFILE_REST_MS, profilePieces } from '../add/profile.js';
import type { ChatRequest } from '../chat-request.js';
import { enterProject } from '../coding.js';
import type { Gateway } from '../state.js';
import type { ChatWindow, TurnRecord } from '../window-store.js';
import { type Continuation, continuation } from './branch.js';
import { type History, readHistory } from './history.js';
import { recognise, repeats } from './recognition.js';

/** A request, placed in its window. */
export interface Arrived {
  window: ChatWindow;
  history: History;
  /** It has the very history of the window's last request. */
  repeated: boolean;
  /** A heartbeat that stands alone is no chat, and must not crowd real ones out of the store. */
  lasting: boolean;
}

/** `undefined` when the request is no turn of a chat, or asks to pass through. */
export async function findWindow(gateway: Gateway, request: ChatRequest): Promise<Arrived | undefined> {
  const { view, fingerprints } = gateway;
  const { windows } = gateway.services;
  const { dialect, body, items, space, windowName: name } = request;
  const history = request.memory
    ? readHistory(view, items, dialect.system(body), request.agentSession)
    : undefined;
  if (!history) return undefined;
  const { current, earlier } = history;
  if (earlier.length > 0) await fingerprints.ready();
  await gateway.services.learner.caughtUp();
  const window = recognise(gateway, { space, name, history });
  await enterProject(gateway, request, window);
  const repeated = repeats(window, history, view.clock.now());
  const opens = window.request === '' || view.clock.now() - window.usedMs > PROFILE_REST_MS;
  if (opens && !window.place) window.profile = profilePieces(gateway, window);
  window.request = history.hash;
  window.usedMs = view.clock.now();
  const switched = [...earlier, current].findLast(
    ({ command }) => command?.name === 'private' || command?.name === 'public',
  );
  if (switched) window.paused = switched.command?.name === 'private';
  const lasting = !current.mechanical || earlier.some(({ mechanical }) => !mechanical);
  if (lasting && windows.named(space, window.name) !== window) void windows.save(window);
  windows.prune(window);
  return { window, history, repeated, lasting };
}

/** The turn that the request repeats or continues, if any, and how the archive stands to its history. */
export function findTurn(
  { view, fingerprints }: Gateway,
  { window, history, repeated }: Arrived,
): { known: TurnRecord | undefined; plan: Continuation } {
  const last = window.turns.findLast(({ key }) => key === history.current.key);
  const plan = continuation(view, fingerprints, window, history, repeated ? last : undefined);
  const same = repeated || history.continues || (plan.asked && plan.asked.id === last?.message);
  return { known: same ? last : undefined, plan };
}
