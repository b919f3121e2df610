import { KeepsakeError } from '../../../base/errors.js';
import { derivedId } from '../../../vault/ids.js';
import { isKind } from '../../../vault/record.js';
import { claimFault, isSymmetric, proposeRelation, type Scene } from '../../relations/index.js';
import { type FoundRelation, leftOut, skipped } from '../found.js';
import { type Destination, FORGOTTEN, type Writing } from './destination.js';
import { idOf } from './record-names.js';
import type { RecordWriter } from './record-writer.js';

const QUOTE_CHARS = 60;

const openingOf = ({ body }: Scene): string =>
  [...body.trim().slice(0, 2 * QUOTE_CHARS)].slice(0, QUOTE_CHARS).join('');

/** Writes the relations of one import that are new, through the checks that every relation passes. */
export function relationWriter(to: Destination, records: RecordWriter): (found: FoundRelation) => Writing {
  const { view, space, tally } = to;
  const taken = new Set<string>();
  return (found) => {
    const { relation: type, source, reason = '' } = found;
    const ends = [idOf(found.from, space), idOf(found.to, space)];
    const id = derivedId('relation', type, ...(isSymmetric(type) ? ends.sort() : ends));
    if ([id, ...ends].some((known) => view.vault.forgotten.has(known)))
      return void tally.remark(leftOut(FORGOTTEN));
    if (!records.has(found.from) || !records.has(found.to))
      return void tally.remark(
        skipped(
          `relation ${found.from.sourceId} → ${found.to.sourceId}`,
          'One of its ends is not an imported Scene.',
        ),
      );
    if (taken.has(id)) return undefined;
    taken.add(id);
    tally.record('relation');
    if (view.get(id)) return undefined;
    tally.report.records_added++;
    return async () => {
      const [from, other] = [records.record(found.from), records.record(found.to)];
      if (!from || !other || !isKind(from, 'scene') || !isKind(other, 'scene'))
        throw new KeepsakeError('invalid', 'One of its ends is not an imported Scene.');
      // A source that keeps no quotes is tied to the Scenes' opening words.
      const unquoted = { type, from, to: other, fromQuote: openingOf(from), toQuote: openingOf(other) };
      const quoted = {
        ...unquoted,
        fromQuote: found.fromQuote ?? unquoted.fromQuote,
        toQuote: found.toQuote ?? unquoted.toQuote,
      };
      const sound = claimFault(quoted) === undefined;
      const review = sound ? found.review : 'pending';
      await proposeRelation(view, { ...(sound ? quoted : unquoted), reason, proposedBy: source, review });
    };
  };
}
