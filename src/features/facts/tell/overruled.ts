// A project's decisions stand both in facts and in agents' notes, and either can reverse the other.
import type { View } from '../../../access/view.js';
import { byNewest, type VaultRecord } from '../../../vault/record.js';
import { notesOf } from '../../notes/index.js';
import { overrules, type Reversal, reversalsIn, termsOf, wordsOf } from '../../records/index.js';
import type { Knowledge } from '../knowledge.js';

const known = new WeakMap<VaultRecord, Reversal[]>();

function reversalsOf(record: VaultRecord): Reversal[] {
  const reversals = known.get(record) ?? reversalsIn(wordsOf(record));
  known.set(record, reversals);
  return reversals;
}

/** Times are in whole seconds, and two notes can share one. */
const isLater = (a: VaultRecord, b: VaultRecord): boolean => byNewest({ ...a, id: '' }, { ...b, id: '' }) < 0;

/** The ids of the project's notes and facts that a later one gives up. What is pinned stays. */
export function overruledIn(view: View, knowledge: Knowledge): Set<string> {
  if (view.project === undefined) return new Set();
  const facts = knowledge.current().filter((fact) => view.owns(fact) && view.admits(fact));
  const standing = [...notesOf(view, ['project']), ...facts];
  const undoes = (newer: VaultRecord, older: VaultRecord): boolean =>
    reversalsOf(newer).some(
      (reversal) => termsOf(older).has(reversal.old[0] ?? '') && overrules(reversal, wordsOf(older)),
    );
  const reversing = standing.filter((record) => reversalsOf(record).length > 0);
  const isOverruled = (older: VaultRecord): boolean =>
    reversing.some(
      (newer) =>
        undoes(newer, older) && !isLater(older, newer) && (isLater(newer, older) || !undoes(older, newer)),
    );
  return new Set(
    standing.filter((record) => !record.fields.pinned && isOverruled(record)).map(({ id }) => id),
  );
}
