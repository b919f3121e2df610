import type { View } from '../access/view.js';
import { nearness } from '../search/period.js';
import { worded } from '../search/wording.js';
import { dayOf } from '../vault/dates.js';
import { kindsWith } from '../vault/kinds.js';
import { byNewest } from '../vault/record.js';
import type { Message } from '../vault/transcript/message.js';
import { type Candidate, recordCandidate } from './candidate.js';
import type { Eligibility } from './eligibility.js';
import { excerptOf, exchangeAround } from './excerpts.js';
import type { Query } from './query.js';

const OFFERED = 4;
const IN_PERIOD = 0.75;
const SITTING_MESSAGES = 20;

/**
 * For "what did we talk about yesterday?", which has a time and no subject: the newest memories and chat of that
 * time, or of all when it only looks back. Empty for any other message.
 */
export function byTimeAlone(view: View, query: Query, eligible: Eligibility, excerpts: boolean): Candidate[] {
  const { period, focus } = query;
  if (
    query.words.length + query.context.length > 0 ||
    !worded('reviews', focus) ||
    !(period || worded('looks_back', focus))
  )
    return [];
  const isThen = (day: string | undefined): boolean =>
    period ? nearness(period, day) >= IN_PERIOD : day !== undefined;
  const signals = { of_the_time: 1 };
  const records = kindsWith('episode')
    .flatMap((kind) => view.ofKind(kind))
    .filter((record) => isThen(record.date) && eligible.record(record));
  const found = records
    .sort(byNewest)
    .slice(0, OFFERED)
    .map((item) =>
      recordCandidate({ item, signals, score: 0, keyword: 0, body: undefined, cue: undefined }, query),
    );

  const usable = (message: Message): boolean => eligible.message(message) && !view.isSpokenFor(message.id);
  let last: Message | undefined;
  for (const message of excerpts ? view.messages() : [])
    if (
      message.at >= (last?.at ?? 0) &&
      usable(message) &&
      isThen(dayOf(message.time, view.settings.time_zone))
    )
      last = message;
  // A chat ends in goodbyes; what the person said at greatest length tells more.
  const said = last
    ? view.around(last, SITTING_MESSAGES, 0).filter((message) => message.role === 'user' && usable(message))
    : [];
  const [longest] = said.sort((a, b) => b.text.length - a.text.length);
  if (longest) found.push({ ...excerptOf(view, longest, exchangeAround(view, longest, usable)), signals });
  return found.sort((a, b) => Date.parse(b.date ?? '') - Date.parse(a.date ?? '') || 0);
}
