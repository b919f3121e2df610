import { arcsIn, namesOf } from '../memory/arcs/find-arc.js';
import { type Arc, materialsOf } from '../memory/arcs/materials.js';
import { fold, mentions } from '../search/tokenizer.js';
import { isKind, type VaultRecord } from '../vault/record.js';
import type { Vault } from '../vault/vault.js';
import type { Eligibility } from './eligibility.js';
import type { RecallRequest } from './request.js';
import type { Note } from './trace.js';

/** The one Arc that the message names. A name that is only part of another one named does not count. */
function namedArc(vault: Vault, { query, scope }: RecallRequest): Arc | undefined {
  const text = fold(query);
  const named = arcsIn(vault, scope)
    .filter(({ surface }) => surface)
    .flatMap((arc) =>
      namesOf(arc).flatMap((name) => (mentions(text, name) ? [{ arc, name: fold(name) }] : [])),
    );
  const whole = named.filter(
    ({ name }) => !named.some((other) => other.name !== name && other.name.includes(name)),
  );
  const [arc, ...others] = new Set(whole.map((found) => found.arc));
  return others.length === 0 ? arc : undefined;
}

/** Naming an Arc leaves out the Scenes, Events and messages that are not its own. Standing notes still apply. */
export function withinNamedArc(
  vault: Vault,
  request: RecallRequest,
  eligible: Eligibility,
  note: Note,
): Eligibility {
  const arc = vault.settings.arcs.in_recall ? namedArc(vault, request) : undefined;
  const isEpisode = (record: VaultRecord): boolean => isKind(record, 'scene', 'event');
  const materials = new Set(arc ? materialsOf(vault, arc).filter(isEpisode) : []);
  if (!arc || materials.size === 0) return eligible;
  note({
    id: arc.id,
    title: arc.title,
    kept: true,
    reason: 'The message names this Arc, so the search keeps to it.',
  });
  const said = new Set([...materials].flatMap(({ evidence }) => evidence.map(({ id }) => id)));
  return {
    ...eligible,
    record: (record) => (materials.has(record) || !isEpisode(record)) && eligible.record(record),
    message: (message) => said.has(message.id) && eligible.message(message),
  };
}
