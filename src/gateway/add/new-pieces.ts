import { DateTime } from 'luxon';
import { KeepsakeError } from '../../base/errors.js';
import { morningDream } from '../../features/companion/index.js';
import { dueMemos } from '../../features/memos/index.js';
import { packetFor, renderResumeItem } from '../../features/resume/index.js';
import type { Services } from '../../server/services.js';
import type { Vault } from '../../vault/vault.js';
import { phrase } from '../phrases.js';
import type { Piece } from '../window-store.js';
import { inViewOf, recalledPieces, type Situation } from './cards.js';

const MAX_RESUME_CHARS = 160_000;

function resumePieces(services: Services, situation: Situation): Piece[] {
  const { vault } = services;
  // A second packet replaces the first, so what that one holds does not count as in view.
  const packet = packetFor(services, situation.scope, {
    inContext: inViewOf(vault, { ...situation, replayed: [] }),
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
    { kind: 'resume', text: phrase(vault, pieces.length > 0 ? 'resume_heading' : 'resume_empty'), ids: [] },
    ...pieces,
  ];
}

function comforts(vault: Vault, { scope, window }: Situation): Piece[] {
  const { gateway, features, time_zone: zone, language: locale } = vault.settings;
  const now = DateTime.fromMillis(vault.clock.now(), { zone, locale });
  const time = gateway.current_time
    ? [phrase(vault, 'time', now.toFormat("yyyy-MM-dd HH:mm cccc, z '(UTC'ZZ')'"))]
    : [];
  const memos = features.memos ? dueMemos(vault, scope, { window: window.name, turn: window.finished }) : [];
  const dream = morningDream(vault, scope.space);
  return [
    ...memos.map(
      ({ id, title, body }): Piece => ({ kind: 'memo', text: `[memo · ${id}] ${title}\n${body}`, ids: [id] }),
    ),
    ...(dream ? [dream] : []).map(({ id, text }): Piece => ({ kind: 'dream', text, ids: [id] })),
    ...time.map((text): Piece => ({ kind: 'time', text, ids: [] })),
  ];
}

/** What a new turn is given. If recall fails, the turn goes on without cards. */
export async function newPieces(services: Services, situation: Situation): Promise<Piece[]> {
  const memories =
    situation.history.current.command?.name === 'resume'
      ? resumePieces(services, situation)
      : await recalledPieces(services, situation).catch((error) => {
          services.log.warn('Recall failed in a chat', error);
          return [];
        });
  return [...memories, ...comforts(services.vault, situation)];
}
