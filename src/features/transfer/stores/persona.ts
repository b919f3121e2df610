import { AT_REST, type Levels } from '../../companion/index.js';
import type { FoundRecord } from '../found.js';
import { type Loose, string } from '../loose.js';
import type { Database } from '../source/sqlite.js';
import { datesOf, epochOf } from '../times.js';

const newest = (rows: Iterable<Loose | undefined>): Loose | undefined =>
  [...rows].sort((a, b) => epochOf(b?.updated_at) - epochOf(a?.updated_at))[0];

function levelsOf(row: Loose | undefined, atRest: Levels): Levels {
  return Object.fromEntries(
    Object.entries(atRest).map(([name, rest]) => {
      const level = row?.[name];
      return [name, typeof level === 'number' ? Math.min(1, Math.max(0, level)) : rest];
    }),
  );
}

/** The mood that Ombre or Serein was left in, as one reading. Of earlier ones they keep no levels. */
export function* moodIn(database: Database, source: string, zone: string): Generator<FoundRecord> {
  const lasting = newest(database.rows('persona_global_state'));
  const passing = newest(database.rows('persona_session_state'));
  const dates = datesOf(zone, undefined, newest([lasting, passing])?.updated_at);
  if (!dates.created) return;
  const reading = {
    time: dates.created,
    thought: string(passing?.inner_thought) ?? '',
    affect: levelsOf(passing, AT_REST.affect),
    relationship: levelsOf(lasting, AT_REST.relationship),
  };
  yield {
    type: 'record',
    kind: 'mood',
    source,
    sourceId: `mood ${Date.parse(dates.created)}`,
    title: `${dates.date} ${source}`,
    body: '',
    fields: { ...dates, readings: [reading] },
  };
}
