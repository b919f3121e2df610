import type { View } from '../../access/view.js';
import { type Candidate, recordCandidate, unmatchedCandidate } from '../../recall/candidate.js';
import type { Eligibility } from '../../recall/eligibility.js';
import type { Query } from '../../recall/query.js';
import type { RecallExtension } from '../../recall/recall.js';
import type { Note } from '../../recall/trace.js';
import type { Meaning } from '../../search/meaning.js';
import { rankRecords } from '../../search/rank-records.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import { otherEnd, relationsOf } from './relation.js';

/**
 * The pool with at most one more Scene: a confirmed neighbour, one hop from a Scene in it. The neighbour brings
 * only the signals that it has by itself, and is judged like any other candidate.
 */
function withNeighbour(
  view: View,
  query: Query,
  meaning: Meaning | undefined,
  pool: Candidate[],
  { eligible, note }: { eligible: Eligibility; note: Note },
): Candidate[] {
  if (!view.settings.features.association) return pool;
  const pooled = new Set(pool.flatMap(({ source }) => ('record' in source ? [source.record] : [])));
  const neighbours = new Set<VaultRecord>(
    [...pooled]
      .filter((record) => isKind(record, 'scene'))
      .flatMap((scene) =>
        relationsOf(view, scene).flatMap((relation) =>
          relation.state === 'accepted' ? [otherEnd(relation, scene)] : [],
        ),
      )
      .filter((scene) => !pooled.has(scene) && eligible.record(scene)),
  );
  const [first] = neighbours;
  if (!first) return pool;
  // Ranked together with the pool, since signals are shares of the best hit's.
  const accept = (record: VaultRecord): boolean => pooled.has(record) || neighbours.has(record);
  const ranked = rankRecords(view.index, query.terms, meaning, { limit: pooled.size + 1, accept });
  const best = ranked.find(({ item }) => neighbours.has(item));
  const candidate = best ? recordCandidate(best, query) : unmatchedCandidate(first, query);
  note({ id: candidate.id, title: candidate.title, kept: true, reason: 'A confirmed relation leads to it.' });
  return [...pool, candidate];
}

export const relationsInRecall: RecallExtension = ({ view }) => ({
  extend: (pool, stage) => withNeighbour(view, stage.query, stage.meaning, pool, stage),
});
