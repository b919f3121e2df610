import type { View } from '../access/view.js';
import type { Meaning } from '../search/meaning.js';
import type { RankedMessage } from '../search/rank-messages.js';
import { rankRecords } from '../search/rank-records.js';
import type { RecallSettings } from '../vault/settings/schema.js';
import { byTimeAlone } from './by-time.js';
import { type Candidate, recordCandidate } from './candidate.js';
import type { Eligibility } from './eligibility.js';
import { transcriptMatches } from './excerpts.js';
import type { Query } from './query.js';
import type { Note } from './trace.js';

const ALWAYS = 6;
const CONSIDERED = 60;
/** Without a model's own delay, going as deep would double a recall's time. */
const DEPTH = { embedder: { compared: 20, read: 12 }, keywords: { compared: 10, read: 0 } };
/** How many may enter on each of the weaker kinds of evidence. */
const PER_KIND = 3;
const STRONG_KEYWORDS = 0.6;

/** What the candidates for one message are drawn from. */
export interface Nomination {
  query: Query;
  meaning: Meaning | undefined;
  eligible: Eligibility;
  /** The eligible messages that match best. */
  messages: readonly RankedMessage[];
  note: Note;
}

/** The pool for admission: the six best memories always, others on evidence, and a few excerpts. */
export function nominate(
  view: View,
  { query, meaning, eligible, messages, note }: Nomination,
  settings: RecallSettings,
): Candidate[] {
  const reviewed = byTimeAlone(view, query, eligible, settings.excerpts);
  for (const { id, title } of reviewed)
    note({ id, title, kept: true, reason: 'It is from the time asked about.' });
  if (reviewed.length > 0) return reviewed;
  const { excerpts, covering } = transcriptMatches(view, query, messages, eligible, meaning);
  const lookup = {
    limit: CONSIDERED,
    accept: eligible.record,
    question: query,
    supported: covering,
    ...DEPTH[meaning ? 'embedder' : 'keywords'],
  };
  const ranked = rankRecords(view.index, query.terms, meaning, lookup);
  const entered = new Map<string, number>();
  const room = (reason: string): boolean => (entered.get(reason) ?? 0) < PER_KIND;
  const offers = ranked.map((hit, place) => {
    const candidate = recordCandidate(hit, query);
    const grounds: [boolean, string][] = [
      [(candidate.cue ?? 0) >= settings.cue_threshold, 'One of its cues is near.'],
      [candidate.named !== undefined, 'The message names it.'],
      [covering.has(hit.item), 'One of its bound messages matches.'],
      [candidate.keyword >= STRONG_KEYWORDS, 'Its keywords match.'],
    ];
    const ground =
      place < ALWAYS
        ? 'It is among the six best.'
        : grounds.find(([holds, text]) => holds && room(text))?.[1];
    if (ground) entered.set(ground, (entered.get(ground) ?? 0) + 1);
    return { candidate, ground };
  });
  let places = settings.pool - offers.filter(({ ground }) => ground).length;
  for (const offer of offers)
    if (!offer.ground && (offer.candidate.body ?? 0) >= settings.vector_threshold && places-- > 0)
      offer.ground = 'Its body is near.';
  if (settings.excerpts)
    offers.push(
      ...excerpts.map((candidate) => ({ candidate, ground: 'No memory covers this exchange yet.' })),
    );
  for (const { candidate, ground } of offers
    .toSorted((a, b) => Number(!a.ground) - Number(!b.ground))
    .slice(0, 2 * settings.pool)) {
    const { id, title, signals, body, cue } = candidate;
    const scores = { ...signals, ...(body !== undefined && { body }), ...(cue !== undefined && { cue }) };
    note({
      id,
      title,
      kept: ground !== undefined,
      reason: ground ?? 'Nothing speaks for it, or the pool is full.',
      scores,
    });
  }
  return offers.flatMap(({ candidate, ground }) => (ground ? [candidate] : []));
}
