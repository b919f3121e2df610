import { HOUR_MS } from '../../base/clock.js';
import { profileOf } from '../../features/facts/index.js';
import { type Line, sourcesOf } from '../../recall/lines.js';
import { agentView, type Gateway } from '../state.js';
import type { ChatWindow, Piece } from '../window-store.js';

/** A profile stays as it is, so that a provider's cache holds. After this long a rest, that cache is gone anyway. */
export const PROFILE_REST_MS = 6 * HOUR_MS;

export const linePiece = (line: Line): Piece => ({ kind: 'line', text: line.text, ids: sourcesOf([line]) });

export function profilePieces(gateway: Gateway, window: ChatWindow): Piece[] {
  return profileOf(agentView(gateway, window), gateway.services.knowledge).map((line) =>
    line.id ? { kind: 'profile', text: line.text, ids: [line.id] } : linePiece(line),
  );
}
