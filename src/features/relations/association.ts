import { type Candidate, recordCandidate, unmatchedCandidate } from '../../recall/candidate.js';
import type { Eligibility } from '../../recall/eligibility.js';
import type { Query } from '../../recall/query.js';
import type { Note } from '../../recall/trace.js';
import { rankRecords } from '../../search/rank-records.js';
import type { Meaning, SearchIndex } from '../../search/search-index.js';
import { isKind, type VaultRecord } from '../../vault/record.js';
import { otherEnd, relationsOf } from './relation.js';

/**
 * The pool with at most one more Scene: a confirmed neighbour, one hop from a Scene in it. The neighbour brings
 * only the signals that it has by itself, and is judged like any other candidate.
 */
export function withNeighbour(
  index: SearchIndex,
  query: Query,
  meaning: Meaning | undefined,
  pool: Candidate[],
  { eligible, note }: { eligible: Eligibility; note: Note },
): Candidate[] {
  const { vault } = index;
  if (!vault.settings.features.association) return pool;
  const pooled = new Set(pool.flatMap(({ source }) => ('record' in source ? [source.record] : [])));
  const neighbours = new Set<VaultRecord>(
    [...pooled]
      .filter((record) => isKind(record, 'scene'))
      .flatMap((scene) =>
        relationsOf(vault, scene).flatMap((relation) =>
          relation.state === 'accepted' ? [otherEnd(relation, scene)] : [],
        ),
      )
      .filter((scene) => !pooled.has(scene) && eligible.record(scene)),
  );
  const [first] = neighbours;
  if (!first) return pool;
  // Ranked together with the pool, since signals are shares of the best hit's.
  const accept = (record: VaultRecord): boolean => pooled.has(record) || neighbours.has(record);
  const ranked = rankRecords(index, query.terms, meaning, { limit: pooled.size + 1, accept });
  const best = ranked.find(({ item }) => neighbours.has(item));
  const candidate = best ? recordCandidate(best, query) : unmatchedCandidate(first, query);
  note({ id: candidate.id, title: candidate.title, kept: true, reason: 'A confirmed relation leads to it.' });
  return [...pool, candidate];
}
