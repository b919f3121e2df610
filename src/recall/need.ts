import type { Signals } from '../search/weights.js';
import { type Manner, worded } from '../search/wording.js';
import type { Candidate } from './candidate.js';
import type { Query } from './query.js';
import type { WordMatcher } from './word-match.js';

/** What the message's own wording says about whether it needs a memory at all. */
export function wordingSignals(query: Query, { namesSomeone, foreign, crowd }: WordMatcher): Signals {
  const is = (manner: Manner): boolean => worded(manner, query.focus);
  const [asks, task] = [is('asks'), is('task')];
  return {
    base: 1,
    looks_back: Number(is('looks_back')),
    own: Number(is('own')),
    own_question: Number(asks && (is('own') || is('first_person') || is('third_person'))),
    first_person: Number(is('first_person')),
    one_word: Number(query.words.length <= 1 && !asks),
    names_someone: Number(namesSomeone),
    dated: Number(query.period !== undefined),
    about_you: Number(is('second_person') && !is('first_person')),
    task: Number(task),
    calculates: Number(is('calculates')),
    long: Math.min(1, Math.max(0, query.words.length - 6) / 12),
    follows_up: Number(query.leans && asks),
    foreign,
    crowd,
  };
}

/** That a subject once came up in a chat is a weak reason to bring it up, unless the person spoke of themselves. */
const IMPERSONAL_EXCERPT = 0.5;

/** For a pool too small to tell how near its also-rans are. */
const USUAL_SIMILARITY = 0.45;

function credit(candidate: Candidate | undefined): number {
  if (!candidate || 'record' in candidate.source) return 1;
  const personal = candidate.source.messages.some(
    ({ role, text }) => role === 'user' && worded('first_person', text),
  );
  return personal ? 1 : IMPERSONAL_EXCERPT;
}

/** The strongest evidence that any candidate has, of each kind. `evidence` is in the pool's order. */
export function bestEvidence(pool: readonly Candidate[], evidence: readonly Signals[]): Signals {
  const best: Record<string, number> = {};
  for (const [index, signals] of evidence.entries()) {
    const share = credit(pool[index]);
    for (const [name, value] of Object.entries(signals))
      best[name] = Math.max(best[name] ?? 0, share * value);
  }
  const nearest = evidence.flatMap(({ similarity }, index) =>
    similarity === undefined ? [] : similarity * credit(pool[index]),
  );
  const [first, , , fourth = USUAL_SIMILARITY] = nearest.sort((a, b) => b - a);
  // Small talk is a little like many memories; a message about one memory is much nearer to that than to the rest.
  return first === undefined ? best : { ...best, stands_out: Math.min(1, Math.max(0, first - fourth) / 0.4) };
}
