import { z } from 'zod';
import type { View } from '../../access/view.js';
import { compareText } from '../../base/text.js';
import { queryTerms } from '../../search/query-terms.js';
import { addDays } from '../../vault/dates.js';
import type { Knowledge } from '../facts/index.js';
import { duplicateGroups, NOTE_KINDS, type Note, notesOf, staleNotes } from '../notes/index.js';
import { suggestionsOf } from '../suggestions/index.js';
import { BRIEFING_BYTES, renderBriefing } from './briefing.js';
import { type BriefingCost, KEPT_COSTS, sectionSize } from './costs.js';

const entry = z.object({ id: z.string(), kind: z.string(), title: z.string(), bytes: z.number() });
const score = z.object({
  score: z.number().nullable().describe('Ten times good / of; null when there is nothing to measure'),
  good: z.number(),
  of: z.number(),
});

export const healthSchema = z.object({
  tracks: z.array(z.object({ name: z.string(), entries: z.number(), bytes: z.number() })),
  summary_coverage: z.object({ with_summary: z.number(), entries: z.number(), share: z.number().nullable() }),
  last_seven_days: z.array(z.object({ date: z.string(), daily: z.number(), entries: z.number() })),
  longest: z.array(entry),
  duplicates: z.object({ count: z.number(), groups: z.array(z.array(entry)) }),
  stale: z.object({ count: z.number(), oldest: z.array(entry) }),
  snapshot: z.object({
    bytes: z.number(),
    limit: z.number(),
    sections: z.array(sectionSize),
    recent: z.object({
      count: z.number(),
      mean_bytes: z.number().nullable(),
      max_bytes: z.number().nullable(),
    }),
  }),
  scores: z.object({
    storage: score.describe('Entries that are neither a duplicate nor stale'),
    retrieval: score.describe(
      'Sampled entries that a search for their summary or title finds among five hits',
    ),
    judgment: score.describe('Suggestions approved, of those decided or left waiting for over a week'),
    context: score.describe('User, global and key entries that the snapshot shows whole'),
    safety: score.describe('Records whose file holds no secret'),
  }),
  overall: z.number().nullable().describe('0.4 × the lowest score + 0.6 × their mean'),
});

const SAMPLE = 50;
const LISTED = 20;
const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const tenth = (value: number): number => Math.round(value * 10) / 10;
const bytesOf = ({ body }: Note): number => Buffer.byteLength(body);
const brief = (note: Note) => ({ id: note.id, kind: note.kind, title: note.title, bytes: bytesOf(note) });

function scoreOf<T>(items: readonly T[], isGood: (item: T) => boolean): z.output<typeof score> {
  const good = items.filter(isGood).length;
  return { score: items.length > 0 ? tenth((10 * good) / items.length) : null, good, of: items.length };
}

function retrieval(view: View, notes: readonly Note[]) {
  const accept = view.accepts();
  return scoreOf(notes.toSorted((a, b) => compareText(a.rev, b.rev)).slice(0, SAMPLE), (note) =>
    view.index.records
      .search(queryTerms(note.fields.summary ?? note.title), { limit: 5, accept })
      .some(({ item }) => item.id === note.id),
  );
}

function judgment(view: View) {
  const weekAgo = addDays(view.today(), -7);
  const judged = suggestionsOf(view, ['approved', 'rejected', 'pending']).filter(
    ({ status, date = weekAgo }) => status !== 'pending' || date < weekAgo,
  );
  return scoreOf(judged, ({ status }) => status === 'approved');
}

/** Every figure is counted from the vault, the index or the briefings that were served. */
export function measureHealth(
  view: View,
  knowledge: Knowledge,
  served: readonly BriefingCost[],
): z.output<typeof healthSchema> {
  const notes = notesOf(view.onBranch(undefined), NOTE_KINDS);
  const [groups, stale] = [duplicateGroups(view, notes), staleNotes(view, notes)];
  const spare = groups.flatMap((group) => group.slice(1));
  const waste = new Set([...spare, ...stale]);
  const lasting = notes.filter(({ kind }) => kind !== 'daily');
  const summarised = lasting.filter(({ fields }) => fields.summary).length;
  const briefing = renderBriefing(view, knowledge, {});
  const standing = notesOf(view.inSpace().inProject(), ['user', 'memory', 'key']);
  const sizes = served
    .filter((cost) => view.covers(cost))
    .slice(-KEPT_COSTS)
    .map(({ bytes }) => bytes);
  const scores = {
    storage: scoreOf(notes, (note) => !waste.has(note)),
    retrieval: retrieval(view, notes),
    judgment: judgment(view),
    context: scoreOf(
      standing.filter(({ surface }) => surface),
      ({ id }) => briefing.ids.includes(id),
    ),
    safety: scoreOf(
      [...view.for('search').records()].filter((record) => record.kind !== 'project_profile'),
      ({ path }) => !view.vault.reader.problemsAt(path).some(({ code }) => code === 'secret'),
    ),
  };
  const known = Object.values(scores).flatMap(({ score }) => score ?? []);
  return {
    tracks: NOTE_KINDS.map((name) => {
      const own = notes.filter(({ kind }) => kind === name);
      return { name, entries: own.length, bytes: sum(own.map(bytesOf)) };
    }),
    summary_coverage: {
      with_summary: summarised,
      entries: lasting.length,
      share: lasting.length > 0 ? summarised / lasting.length : null,
    },
    last_seven_days: [-6, -5, -4, -3, -2, -1, 0].map((offset) => {
      const date = addDays(view.today(), offset);
      const own = notes.filter((note) => note.date === date);
      return { date, daily: own.filter(({ kind }) => kind === 'daily').length, entries: own.length };
    }),
    longest: notes
      .map(brief)
      .sort((a, b) => b.bytes - a.bytes)
      .slice(0, 5),
    duplicates: {
      count: spare.length,
      groups: groups.slice(0, LISTED).map((group) => group.slice(0, LISTED).map(brief)),
    },
    stale: { count: stale.length, oldest: stale.slice(-LISTED).reverse().map(brief) },
    snapshot: {
      bytes: Buffer.byteLength(briefing.text),
      limit: BRIEFING_BYTES,
      sections: briefing.sections,
      recent: {
        count: sizes.length,
        mean_bytes: sizes.length > 0 ? Math.round(sum(sizes) / sizes.length) : null,
        max_bytes: sizes.length > 0 ? Math.max(...sizes) : null,
      },
    },
    scores,
    overall: known.length > 0 ? tenth(0.4 * Math.min(...known) + (0.6 * sum(known)) / known.length) : null,
  };
}
