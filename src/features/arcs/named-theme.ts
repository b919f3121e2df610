import { type Candidate, unmatchedCandidate } from '../../recall/candidate.js';
import type { Eligibility } from '../../recall/eligibility.js';
import type { Query } from '../../recall/query.js';
import type { RecallRequest } from '../../recall/request.js';
import type { Note } from '../../recall/trace.js';
import { fold, mentions } from '../../search/tokenizer.js';
import { KINDS } from '../../vault/kinds.js';
import { byNewest, type VaultRecord } from '../../vault/record.js';
import { arcsIn, namesOf } from './find-arc.js';
import { type Arc, materialsOf } from './materials.js';

/** An Arc that a message names, the name that it used, and the Arc's Scenes and Events. */
export interface Theme {
  arc: Arc;
  name: string;
  episodes: ReadonlySet<VaultRecord>;
}

const isEpisode = ({ kind }: VaultRecord): boolean => KINDS[kind].episode === true;

/** Only when exactly one Arc is named. A name that is only part of another one named does not count. */
export function namedTheme({ query, view }: RecallRequest): Theme | undefined {
  if (!view.settings.arcs.in_recall) return undefined;
  const text = fold(query);
  const named = arcsIn(view.for('profile')).flatMap((arc) =>
    namesOf(arc).flatMap((name) => (mentions(text, name) ? [{ arc, name }] : [])),
  );
  const [first, ...others] = named.filter(
    ({ name }) =>
      !named.some((other) => other.name.length > name.length && fold(other.name).includes(fold(name))),
  );
  if (!first || others.some(({ arc }) => arc !== first.arc)) return undefined;
  const episodes = new Set(materialsOf(view, first.arc).filter(isEpisode));
  return episodes.size > 0 ? { ...first, episodes } : undefined;
}

/** Leaves out the Scenes, Events and messages that are not the theme's own. Standing notes still apply. */
export function withinTheme(theme: Theme | undefined, eligible: Eligibility, note: Note): Eligibility {
  if (!theme) return eligible;
  const { arc, episodes } = theme;
  note({
    id: arc.id,
    title: arc.title,
    kept: true,
    reason: 'The message names this Arc, so the search keeps to it.',
  });
  const said = new Set([...episodes].flatMap(({ evidence }) => evidence.map(({ id }) => id)));
  return {
    ...eligible,
    record: (record) => (episodes.has(record) || !isEpisode(record)) && eligible.record(record),
    message: (message) => said.has(message.id) && eligible.message(message),
  };
}

/**
 * Few materials repeat their Arc's name, so each is judged as if it began with it: otherwise naming the Arc would
 * count against them. When the message matches none of them, the latest stands for the Arc.
 */
export function underTheme(
  theme: Theme | undefined,
  query: Query,
  pool: Candidate[],
  { eligible, note }: { eligible: Eligibility; note: Note },
): Candidate[] {
  if (!theme) return pool;
  const isOwn = ({ source }: Candidate): boolean => 'record' in source && theme.episodes.has(source.record);
  // The Arc's name alone gives the message the topics of its materials.
  const matched = pool.filter(
    (one) => !isOwn(one) || one.keyword > 0 || one.body !== undefined || one.signals.sources,
  );
  const latest = matched.some(isOwn) ? undefined : [...theme.episodes].sort(byNewest).find(eligible.record);
  if (latest)
    note({ id: latest.id, title: latest.title, kept: true, reason: 'It is the latest of the Arc.' });
  return [...matched, ...(latest ? [unmatchedCandidate(latest, query)] : [])].map((candidate) =>
    isOwn(candidate) ? { ...candidate, theme: theme.name } : candidate,
  );
}
