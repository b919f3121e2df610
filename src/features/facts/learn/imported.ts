import type { View } from '../../../access/view.js';
import { likeliest } from '../../../search/classifiers/model.js';
import { Reading } from '../../../search/classifiers/reading.js';
import { dayOf } from '../../../vault/dates.js';
import { statementOf } from '../classify/comparisons.js';
import { comingDays } from '../dates.js';
import type { Knowledge } from '../knowledge.js';
import type { Fact } from '../timeline.js';
import { type NewFact, writeFact } from '../write-fact.js';
import { standingOf } from './changes.js';

/**
 * Writes a memory of another app's. It ends nothing, and yields to what is known to have come after it. One with no
 * date may be of any age, so it yields to everything.
 */
export function importFact(view: View, knowledge: Knowledge, fact: NewFact): Promise<Fact> {
  const { text, date, about } = fact;
  const reading = new Reading(text);
  const day = date && dayOf(date, view.settings.time_zone);
  const news = {
    ...statementOf(reading),
    about,
    at: date ? Date.parse(date) : 0,
    day: day ?? '',
  };
  const planned = day && likeliest(reading.aspects) === 'plan' ? comingDays(text, day) : undefined;
  const { replacedBy } = standingOf(view, knowledge, news);
  return writeFact(view, { ...fact, replacedBy, due: planned?.from, until: planned?.to });
}
