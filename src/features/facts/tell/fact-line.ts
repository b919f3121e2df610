import type { View } from '../../../access/view.js';
import { clip, oneLine } from '../../../base/text.js';
import { fold } from '../../../search/tokenizer.js';
import { dayOf } from '../../../vault/dates.js';
import { wordsOf } from '../../records/index.js';
import { subjectOf } from '../people.js';
import type { Fact } from '../timeline.js';
import { say } from '../wording.js';
import type { Remark } from './remarks.js';

const LINE_CHARS = 280;

/** The days of a plan, or of anything else that was said to lie ahead. */
export function daysOf({ fields: { due, until, topic } }: Fact): { from: string; to: string } | undefined {
  const from = due ?? (topic === 'plan' ? until : undefined);
  return from === undefined ? undefined : { from, to: until ?? from };
}

export function remarkLine(view: View, { text, message: { time, timeUnknown } }: Remark): string {
  return `- ${clip(text, LINE_CHARS)}${timeUnknown ? '' : ` (${dayOf(time, view.settings.time_zone)})`}`;
}

/** On one line, so that no stored text can pass for a heading. `ended` is the day on which it stopped holding. */
export function factLine(view: View, fact: Fact, ended?: string): string {
  const text = clip(oneLine(wordsOf(fact)), LINE_CHARS);
  const subject = oneLine(subjectOf(view, fact) ?? '');
  const { from, to } = daysOf(fact) ?? {};
  const lead = [
    from && (from === to ? from : `${from} – ${to}`),
    !fold(text).includes(fold(subject)) && subject,
  ].filter(Boolean);
  // Words that were quoted count "last week" from the day on which they were said.
  const said =
    fact.evidence.length > 0 || fact.fields.learnt_from ? fact.date : (fact.fields.since ?? fact.date);
  const notes = [said, ended && say(view.settings.language, 'ended', ended)].filter(Boolean);
  return `- ${lead.map((part) => `${part}: `).join('')}${text}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
}
